//! Full Polygon packages, as `problem.xml` describes them.

use super::{Contents, any_failure, any_verdict, jury_solution};
use crate::model::Verdict::{Ac, Mle, Tle, Wa};
use crate::model::{AtPath, Case, Expectation, Fault, Result, Source, text, units};
use crate::workspace::settings::{Size, Time};
use crate::workspace::{Findings, Languages, Setting, Settings};
use roxmltree::{Document, Node};
use std::path::{Component, Path, PathBuf};

pub struct Polygon {
    root: PathBuf,
    cases: Vec<Case>,
    solutions: Vec<Listed>,
    has_points: bool,
}

struct Listed {
    path: PathBuf,
    /// Such as `cpp.g++17` or `python.pypy3`.
    kind: String,
    tag: String,
}

pub fn is_at(folder: &Path) -> bool {
    folder.join("problem.xml").is_file()
}

/// Checkers and validators have test sets of their own, so elements are found by their whole path.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |level, name| {
        level.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

/// Fills a pattern like `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    Some(format!("{before}{number:0width$}{after}", width = width.parse::<u8>().unwrap_or(0).into()))
}

impl Polygon {
    pub fn open(root: &Path, settings: &mut Settings) -> Result<Self> {
        let file = root.join("problem.xml");
        let xml = text::decode(&std::fs::read(&file).at(&file)?).into_owned();
        let document = Document::parse(&xml).map_err(|error| {
            Fault::in_file(&file, format!("not valid XML: {error}")).on_line(error.pos().row as usize)
        })?;
        let problem = document.root_element();
        let lacks = |what: &str| {
            Fault::in_file(&file, format!("has no valid <{what}>; download the package from Polygon again"))
        };
        let inside = |path: &str| {
            let path = PathBuf::from(path.replace('\\', "/"));
            let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            if stays_inside {
                Ok(root.join(path))
            } else {
                Err(Fault::in_file(&file, format!("the path {} leads outside the package", path.display())))
            }
        };
        let source_at =
            |path| all(problem, path).first().and_then(|source| source.attribute("path")).map(inside).transpose();

        let sets = all(problem, "judging/testset");
        let set = *sets
            .iter()
            .find(|set| set.attribute("name") == Some("tests"))
            .or(sets.first())
            .ok_or_else(|| lacks("testset"))?;
        let value = |name| all(set, name).first().and_then(Node::text).map(str::trim).ok_or_else(|| lacks(name));
        settings.time_limit = Setting::to(Time(units::parse_time(&format!("{}ms", value("time-limit")?)).at(&file)?));
        settings.memory_limit =
            Setting::to(Size(units::parse_size(&format!("{}b", value("memory-limit")?)).at(&file)?));
        settings.profile = Setting::to("codeforces".to_owned());
        settings.checker = Some(Setting(source_at("assets/checker/source")?));
        settings.interactor = Some(Setting(source_at("assets/interactor/source")?));
        settings.validator = Some(Setting(source_at("assets/validators/validator/source")?));
        let is_interactive = Setting::get(&settings.interactor).is_some();
        for (attribute, setting) in
            [("input-file", &mut settings.input_file), ("output-file", &mut settings.output_file)]
        {
            let name = set
                .parent()
                .and_then(|judging| judging.attribute(attribute))
                .filter(|name| !is_interactive && !matches!(*name, "" | "stdin" | "stdout"));
            *setting = Some(Setting(name.map(str::parse).transpose().at(&file)?));
        }

        let mut cases = Vec::new();
        for number in 1..=value("test-count")?.parse().map_err(|_| lacks("test-count"))? {
            let path_of = |name| inside(&numbered(value(name)?, number).ok_or_else(|| lacks(name))?);
            let (input, answer) = (path_of("input-path-pattern")?, path_of("answer-path-pattern")?);
            if let Some(missing) =
                [&input, &answer].into_iter().take(if is_interactive { 1 } else { 2 }).find(|path| !path.is_file())
            {
                return Err(Fault::in_file(
                    missing,
                    "is missing, so this is not a full package; download the full (Linux) package from Polygon",
                ));
            }
            cases.push(Case {
                name: crate::workspace::files::name_of(&input),
                input,
                answer: answer.is_file().then_some(answer),
                group: None,
            });
        }
        let mut solutions = Vec::new();
        for source in all(problem, "assets/solutions/solution/source") {
            let tag = source.parent().and_then(|solution| solution.attribute("tag")).unwrap_or_default().to_owned();
            let path = inside(source.attribute("path").ok_or_else(|| lacks("source"))?)?;
            solutions.push(Listed { path, kind: source.attribute("type").unwrap_or_default().to_owned(), tag });
        }
        let has_points = all(set, "tests/test").iter().any(|test| test.has_attribute("points"));
        Ok(Self { root: root.to_owned(), cases, solutions, has_points })
    }

    pub fn contents(self, languages: &Languages, findings: &mut Findings) -> Result<Contents> {
        if self.has_points {
            findings.notices.push(super::scores_notice(&self.root));
        }
        let judged = self.solutions.iter().filter(|listed| listed.tag != "do-not-run");
        let solutions = judged
            .map(|listed| jury_solution(&self.root, &listed.path, listed.source(languages), listed.expected()))
            .collect();
        let mut private: Vec<_> =
            self.cases.iter().filter_map(|case| case.input.parent().map(Path::to_owned)).collect();
        private.dedup();
        Ok(Contents { cases: self.cases, private, solutions, derivation: None })
    }
}

impl Listed {
    fn source(&self, languages: &Languages) -> Result<Source> {
        let name = match self.kind.as_str() {
            "python.2" | "python.pypy2" => "python2",
            kind if kind.starts_with("python.pypy") => "pypy",
            _ => return languages.source(&self.path),
        };
        Ok(Source { path: self.path.clone(), language: languages.named(name)? })
    }

    fn expected(&self) -> Expectation {
        match self.tag.as_str() {
            "main" | "accepted" => Expectation::accepted(),
            "wrong-answer" | "presentation-error" => Expectation::any_of(&[Wa]),
            "time-limit-exceeded" => Expectation::any_of(&[Tle]),
            "time-limit-exceeded-or-accepted" => Expectation::any_of(&[Ac, Tle]),
            "time-limit-exceeded-or-memory-limit-exceeded" => Expectation::any_of(&[Tle, Mle]),
            "memory-limit-exceeded" => Expectation::any_of(&[Mle]),
            "rejected" | "failed" => any_failure(),
            _ => any_verdict(),
        }
    }
}
