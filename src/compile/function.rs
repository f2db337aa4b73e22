//! Drivers, which call a solution's function. Each reads a compact JSON array of arguments on
//! standard input and writes the result to a file, away from the user's prints. Code is only
//! appended, or added within the first line, so that messages keep the user's line numbers.

use super::java::Outline;
use super::staging::Staged;
use super::{BuildFailure, Built, syntax};
use crate::model::{Family, Language};

/// The drivers spell this name too.
pub const RESULT_FILE: &str = "judge-result.json";

const UNSUPPORTED_TYPES: [(&str, &str); 3] =
    [("ListNode", "linked lists"), ("TreeNode", "trees"), ("Node", "linked nodes")];
const IMPLIED_CPP: &str = "#include <bits/stdc++.h>\nusing namespace std;\n#line 1\n";
const IMPLIED_JAVA: &str =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";

/// How the function is declared.
struct Signature<'a> {
    /// As this source spells it: Rust has `two_sum` for `twoSum`.
    name: &'a str,
    parameters: Vec<Vec<&'a str>>,
    /// The tokens before the name and after the parameters, where result types stand.
    around: Vec<&'a str>,
}

pub fn add_driver(staged: &mut Staged, language: &Language, function: &str) -> Built<()> {
    let family = language.family();
    let code = staged.main_code().clone();
    let masked = syntax::masked(&code, family);
    let tokens = syntax::tokens(&masked);
    let has = |words: &[&str]| syntax::find_words(&tokens, words).is_some();
    if matches!(family, Family::C | Family::Kotlin | Family::Other) {
        let message = format!(
            "function problems are not supported in {}; use Rust, C++, Java, Python or JavaScript",
            language.title
        );
        return Err(BuildFailure::Unsupported(message));
    }
    let absent = || {
        BuildFailure::Rejected(format!(
            "{} defines no function `{function}`, which this problem calls",
            staged.users_name(&staged.checked)
        ))
    };
    let signature = Signature::find(&tokens, function, family).ok_or_else(absent)?;
    signature.refuse_unsupported(family, &String::from_utf8_lossy(&code))?;
    let (name, is_method) =
        (signature.name, ["class", "struct", "impl"].iter().any(|keyword| has(&[keyword, "Solution"])));
    staged.arity = Some(signature.parameters.len());
    match family {
        Family::Python | Family::JavaScript => {
            let (file, driver) = if family == Family::Python {
                ("judge_driver.py", include_str!("drivers/driver.py"))
            } else {
                ("judge_driver.cjs", include_str!("drivers/driver.cjs"))
            };
            staged.entry = staged.checked.with_file_name(file);
            staged.files.insert(staged.entry.clone(), driver.into());
            staged.arguments = vec![crate::workspace::files::name_of(&staged.checked), name.to_owned()];
        }
        Family::Java => {
            let outline = Outline::of(&code);
            if function != "solution" {
                staged.main_code().splice(outline.header_end..outline.header_end, IMPLIED_JAVA.bytes());
            }
            staged.units.push("JudgeDriver.java".into());
            staged.files.insert("JudgeDriver.java".into(), include_str!("drivers/JudgeDriver.java").into());
            staged.class = "JudgeDriver".into();
            staged.arguments = vec![format!("{}Solution", outline.package), name.to_owned()];
        }
        Family::Cpp => {
            let code = staged.main_code();
            set_own_main_aside(
                code,
                ["int", "signed", "int32_t"].iter().find_map(|kind| syntax::find_words(&tokens, &[kind, "main"])),
            );
            code.splice(0..0, IMPLIED_CPP.bytes().filter(|_| is_method));
            let callee = if is_method { format!("Solution::{name}") } else { name.to_owned() };
            code.extend(
                format!("\n#include \"judge_driver.hpp\"\nint main() {{ judge_driver::call(&{callee}); }}\n").bytes(),
            );
            staged
                .files
                .insert(staged.checked.with_file_name("judge_driver.hpp"), include_str!("drivers/driver.hpp").into());
        }
        _ => {
            let code = staged.main_code();
            set_own_main_aside(code, syntax::find_words(&tokens, &["fn", "main"]));
            let declaration = if is_method && !has(&["struct", "Solution"]) { "struct Solution;" } else { "" };
            let callee = if is_method { format!("Solution::{name}") } else { name.to_owned() };
            code.extend(format!("\n{declaration}\n#[allow(dead_code)]\nmod judge_driver;\nfn main() {{ judge_driver::call({callee}) }}\n").bytes());
            staged
                .files
                .insert(staged.checked.with_file_name("judge_driver.rs"), include_str!("drivers/driver.rs").into());
        }
    }
    Ok(())
}

/// A `main` that the user keeps for trying things out gets another name of the same length.
fn set_own_main_aside(code: &mut [u8], offset: Option<usize>) {
    if let Some(offset) = offset {
        code[offset..offset + 4].copy_from_slice(b"_own");
    }
}

/// Makes a program of a Rust module that has `solve(input: &str) -> String` and no `main`.
pub fn add_main_for_solve(staged: &mut Staged) {
    let masked = syntax::masked(staged.main_code(), Family::Rust);
    let tokens = syntax::tokens(&masked);
    if syntax::find_words(&tokens, &["fn", "main"]).is_none() && syntax::find_words(&tokens, &["fn", "solve"]).is_some()
    {
        staged.main_code().extend(
            b"\nfn main() { let input = ::std::io::read_to_string(::std::io::stdin()).expect(\"the input is UTF-8\"); \
              let output: ::std::string::String = solve(&input); ::std::print!(\"{}\", output); }\n",
        );
    }
}

impl<'a> Signature<'a> {
    fn find(tokens: &[(usize, &'a str)], function: &str, family: Family) -> Option<Self> {
        let words: Vec<&str> = tokens.iter().map(|(_, word)| *word).collect();
        let declares = |at: &usize| {
            let (before, after) =
                (at.checked_sub(1).map_or("", |before| words[before]), words.get(at + 1).copied().unwrap_or_default());
            match family {
                Family::Python => before == "def" || (after == "=" && before != "."),
                Family::Rust => before == "fn",
                Family::JavaScript => {
                    before == "function" || after == "=" || (after == "(" && matches!(before, "{" | "}" | "static"))
                }
                _ => {
                    after == "("
                        && before != "return"
                        && before != "new"
                        && before.ends_with(|last: char| last.is_alphanumeric() || ">]&*".contains(last))
                }
            }
        };
        let loosely = |name: &str| name.replace('_', "").to_lowercase();
        let spelled = |matches: &dyn Fn(&str) -> bool| (0..words.len()).filter(|at| matches(words[*at])).find(declares);
        let is_other_spelling = |word: &str| word != "Solution" && loosely(word) == loosely(function);
        let at = spelled(&|word| word == function).or_else(|| spelled(&is_other_spelling))?;

        let start = words[..at]
            .iter()
            .rposition(|word| matches!(*word, ";" | "{" | "}" | ":" | ")" | "def" | "fn" | "function"))
            .map_or(0, |end| end + 1);
        let mut signature = Self { name: words[at], parameters: vec![Vec::new()], around: words[start..at].to_vec() };
        let mut rest = words[at + 1..].iter().copied();
        if rest.find(|word| matches!(*word, "(" | ">" | "lambda")) != Some("(") && family != Family::Rust {
            // `x => …` and lambdas have no brackets to read.
            signature.parameters = vec![
                vec!["_"];
                1 + rest
                    .take_while(|word| !matches!(*word, ":" | "{" | "(" | ";" | "["))
                    .filter(|word| *word == ",")
                    .count()
            ];
            return Some(signature);
        }
        let mut depth = 0;
        for word in rest.by_ref() {
            match word {
                ")" if depth <= 0 => break,
                "," if depth == 0 => signature.parameters.push(Vec::new()),
                _ => signature.parameters.last_mut()?.push(word),
            }
            depth += i32::from(matches!(word, "(" | "[" | "<")) - i32::from(matches!(word, ")" | "]" | ">"));
        }
        signature.parameters.retain(|parameter| !parameter.is_empty() && !parameter.contains(&"self"));
        signature.around.extend(rest.take_while(|word| !matches!(*word, "{" | ":" | ";")));
        Some(signature)
    }

    fn refuse_unsupported(&self, family: Family, code: &str) -> Built<()> {
        let in_signature = |kind: &str| self.parameters.iter().flatten().chain(&self.around).any(|word| *word == kind);
        // JavaScript has its types in the comment above the function.
        let in_comment = |kind: &str| {
            let mut tags = code.lines().filter(|line| line.contains("@param") || line.contains("@return"));
            family == Family::JavaScript
                && tags.any(|line| line.contains(&format!("{{{kind}}}")) || line.contains(&format!("{{{kind}[")))
        };
        let refuse = |what: String| {
            Err(BuildFailure::Unsupported(format!(
                "`{}` {what}, which function problems do not support yet",
                self.name
            )))
        };
        if let Some((kind, things)) = UNSUPPORTED_TYPES.iter().find(|(kind, _)| in_signature(kind) || in_comment(kind))
        {
            return refuse(format!("uses {kind} ({things})"));
        }
        let returns_nothing = match family {
            Family::Rust => !self.around.contains(&">"),
            Family::Python => self.around.ends_with(&[">", "None"]),
            _ => self.around.contains(&"void") || code.contains("@return {void} Do not return"),
        };
        if returns_nothing { refuse("returns nothing (void) and answers in place".into()) } else { Ok(()) }
    }
}
