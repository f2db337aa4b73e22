use super::context::{Context, Exit};
use crate::model::{AtPath, Result};
use crate::report::style::{command_line, written_files};
use crate::workspace::Workspace;
use serde_json::json;
use std::path::PathBuf;

/// Make a workspace, with one small problem that works
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge init
  judge init contest")]
pub struct Arguments {
    /// Where to make it
    #[arg(default_value = ".")]
    folder: PathBuf,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let root = std::fs::create_dir_all(&arguments.folder)
        .and_then(|()| arguments.folder.canonicalize())
        .at(&arguments.folder)?;
    let is_elsewhere = root != std::env::current_dir()?;
    let (lines, created) = written_files(&Workspace::open(root)?.start()?);
    let enter = if is_elsewhere {
        format!("  {}\n", command_line(["cd", &arguments.folder.to_string_lossy()]))
    } else {
        String::new()
    };
    context.console.say(&format!(
        "{lines}\nNext:\n{enter}  judge            judges every solution\n  judge new NAME   starts a problem\n  \
         judge listen     takes problems from the Competitive Companion browser extension\n"
    ));
    context.conclude(json!({"created": created}))
}
