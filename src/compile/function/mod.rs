//! Drivers, which call a solution's function. Each reads a compact JSON array of arguments on
//! standard input and writes the result to a file, away from the user's prints. For a result that
//! has no JSON form it writes `!` and a noun phrase, such as `!a Map`.
//!
//! Code is only appended, or added within the first line, so that messages keep the user's line numbers.

mod code;
mod cpp;
mod declaration;
mod java;
mod javascript;
mod only_public;
mod python;
mod refusal;
mod rust;

pub use rust::add_main_for_solve;

use super::staging::Staged;
use super::{BuildFailure, Built, syntax};
use crate::model::{Family, Signature, Source};
use code::Code;
use declaration::Declaration;

/// The drivers spell this name too.
pub const RESULT_FILE: &str = "judge-result.json";

/// The name in the plain form. On LeetCode, each problem has a name of its own.
const PLAIN_NAME: &str = "solution";

/// The function that a driver is to call.
struct Callee<'a> {
    source: &'a Source,
    code: &'a Code<'a>,
    declaration: Declaration<'a>,
}

pub fn add_driver(staged: &mut Staged, source: &Source, signature: &Signature) -> Built<()> {
    let family = source.language.family();
    let add = match family {
        Family::Cpp => cpp::add_driver,
        Family::Java => java::add_driver,
        Family::JavaScript => javascript::add_driver,
        Family::Python => python::add_driver,
        Family::Rust => rust::add_driver,
        Family::C | Family::Kotlin | Family::Go | Family::Other => {
            return Err(BuildFailure::Unsupported(format!(
                "function problems are not supported in {}; use Rust, C++, Java, Python or JavaScript",
                source.language.title
            )));
        }
    };
    let bytes = staged.main_code().clone();
    let masked = syntax::masked(&bytes, family);
    let code = Code::new(&bytes, &masked, family);
    let only_public = || only_public::find(&code).filter(|_| signature.takes_any_name);
    let found = Declaration::find(&code, &signature.name).or_else(|| Declaration::find(&code, only_public()?));
    let Some(declaration) = found else {
        return Err(no_such_function(staged.users_name(&staged.checked), signature));
    };
    refusal::check(&code, &declaration, staged.files.len() == 1)?;
    staged.arity = Some(declaration.arity(&code));
    add(staged, &Callee { source, code: &code, declaration })
}

fn no_such_function(file: &str, signature: &Signature) -> BuildFailure {
    if signature.takes_any_name {
        return BuildFailure::Unsupported(format!(
            "the page names no function, and {file} has not exactly one that is public; add --function NAME"
        ));
    }
    BuildFailure::Rejected(format!("{file} defines no function `{}`, which this problem calls", signature.name))
}

/// The solution is right to use it, so this is no verdict on the solution.
pub fn missing_library(name: &str, cure: &str) -> BuildFailure {
    BuildFailure::Missing(format!("this solution uses {name}, which LeetCode supplies and is not installed; {cure}"))
}

/// Puts a driver's file beside the user's main file.
fn add_beside_main(staged: &mut Staged, name: &str, text: &str) -> std::path::PathBuf {
    let path = staged.checked.with_file_name(name);
    staged.files.insert(path.clone(), text.into());
    path
}

/// A `main` that the user keeps for trying things out gets another name of the same length.
fn set_own_main_aside(staged: &mut Staged, offset: Option<usize>) {
    const OTHER_NAME: &[u8] = b"_own";
    if let Some(offset) = offset {
        staged.main_code()[offset..offset + OTHER_NAME.len()].copy_from_slice(OTHER_NAME);
    }
}
