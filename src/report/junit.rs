//! JUnit XML: a suite for each solution. What a solution is meant to get is a pass.

use super::style::safe_lines;
use crate::model::{Fault, Result, Verdict};
use crate::suite::SolutionReport;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

/// How a file is known to be one of ours.
pub const SIGNATURE: &str = "<testsuites name=\"judge\"";

/// Beside each report stands what is wrong with it that no case shows, such as its margin.
pub fn document<'a>(
    reports: impl Iterator<Item = (&'a SolutionReport, Option<String>)>,
    faults: &[Fault],
) -> Result<String> {
    let mut document = Report::new("judge");
    for (report, objection) in reports {
        let label = safe_lines(&report.entry.solution.label);
        let test = |name: &str, verdict: Verdict, is_expected: bool, message: String| {
            let mut status = match verdict {
                Verdict::Skip => TestCaseStatus::skipped(),
                Verdict::Je => TestCaseStatus::non_success(NonSuccessKind::Error),
                _ if is_expected => TestCaseStatus::success(),
                _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
            };
            status.set_type(verdict.code()).set_message(safe_lines(&message));
            let mut test = TestCase::new(safe_lines(name), status);
            test.set_classname(label.as_str());
            test
        };
        let mut suite = TestSuite::new(format!("{}: {label}", safe_lines(&report.entry.problem.name)));
        for (case, result) in report.cases() {
            let mut test = test(
                &case.name,
                result.verdict,
                result.verdict == Verdict::Ac || report.is_as_expected(),
                result.in_words(),
            );
            result.usage.map(|usage| test.set_time(usage.cpu));
            suite.add_test_case(test);
        }
        let has_passed_unexpectedly = report.verdict() == Verdict::Ac && !report.is_as_expected();
        if let Err(unready) = &report.examiner {
            suite.add_test_case(test("build", unready.verdict, report.is_as_expected(), unready.message.clone()));
        } else if let Some(message) = objection.or(has_passed_unexpectedly
            .then(|| format!("expected {}, but it passed every case", report.entry.solution.expected)))
        {
            suite.add_test_case(test("expectation", report.verdict(), false, message));
        }
        document.add_test_suite(suite);
    }
    for fault in faults {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(safe_lines(&fault.to_string()));
        let mut suite = TestSuite::new("judge");
        suite.add_test_case(TestCase::new("set-up", status));
        document.add_test_suite(suite);
    }
    document.to_string().map_err(|error| Fault::new(format!("cannot write JUnit XML: {error}")))
}
