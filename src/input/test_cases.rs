//! Takes the last test out of an input that holds many.

use super::description::{Description, Statement};
use super::value::{Block, Input, Node, Value};

/// What pages call the number of tests, in lower case.
const NAMES_OF_A_TEST_COUNT: [&str; 7] = ["t", "tc", "test", "tests", "cases", "testcases", "test_cases"];

/// How far a description tells that the rounds of its block are tests, and not the parts of one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TestBlock {
    /// Their count has a name like `T`.
    Named,
    /// Each has sizes of its own, as a test does. But so has a vertex with its list of neighbours.
    Likely,
}

/// One input as two valid ones.
pub struct SplitInput {
    pub earlier_tests: Vec<u8>,
    pub last_test: Vec<u8>,
    /// In the whole input.
    pub test_count: usize,
}

impl Description {
    pub fn kind_of_test_block(&self) -> Option<TestBlock> {
        let block = self.test_block()?;
        let is_test_count =
            |item: &usize| NAMES_OF_A_TEST_COUNT.contains(&self.items[*item].name.to_lowercase().as_str());
        if self.sizes_behind(block).iter().any(is_test_count) {
            return Some(TestBlock::Named);
        }
        let has_own_size = |size: usize| self.items[size].is_size && self.items[size].block == Some(block);
        self.size_items().into_iter().any(has_own_size).then_some(TestBlock::Likely)
    }

    /// `None` unless it has several tests, and both parts are valid.
    pub fn split_off_last_test(&self, text: &[u8]) -> Option<SplitInput> {
        let input = self.read(text).ok()?;
        let tests =
            input.root.iter().find_map(|node| if let Node::Rounds(tests) = node { Some(tests) } else { None })?;
        let (earlier, last) = tests.split_at(tests.len().checked_sub(1).filter(|earlier| *earlier > 0)?);
        Some(SplitInput {
            earlier_tests: self.with_tests(&input, earlier)?,
            last_test: self.with_tests(&input, last)?,
            test_count: tests.len(),
        })
    }

    /// Outside its block, such an input has no number but the count.
    fn with_tests(&self, input: &Input, tests: &[Block]) -> Option<Vec<u8>> {
        let count = |value: &Value| match value {
            Value::Number(_) => Value::Number(tests.len() as i128),
            other => other.clone(),
        };
        let node_with_tests = |(statement, node): (&Statement, &Node)| match (statement, node) {
            (Statement::Repeat(..), _) => Node::Rounds(tests.to_vec()),
            (_, Node::Line(chosen, values)) => Node::Line(*chosen, values.iter().map(count).collect()),
            _ => node.clone(),
        };
        let text = self.finished(self.root.iter().zip(&input.root).map(node_with_tests).collect()).text;
        self.read(&text).is_ok().then_some(text)
    }
}
