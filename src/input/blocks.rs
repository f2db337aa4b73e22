//! How the blocks of a description lie inside one another.

use super::description::{Description, ItemId};
use std::ops::Range;

impl Description {
    /// `block`, and then those around it.
    pub(super) fn blocks_from(&self, block: Option<ItemId>) -> impl Iterator<Item = ItemId> {
        std::iter::successors(block, |block| self.items[*block].block)
    }

    /// The innermost from `block` outwards that is no `if`.
    pub(super) fn repeating_block(&self, block: Option<ItemId>) -> Option<ItemId> {
        self.blocks_from(block).find(|block| !self.items[*block].is_if)
    }

    /// The block in each of whose rounds `item` may have a new value.
    pub(super) fn block_that_repeats(&self, item: ItemId) -> Option<ItemId> {
        self.repeating_block(self.items[item].block)
    }

    /// At any depth. A block's items come straight after it, and so do the blocks inside it.
    pub(super) fn items_in(&self, block: ItemId) -> Range<ItemId> {
        let first = block + 1;
        first..first + self.items[first..].iter().take_while(|item| item.block >= Some(block)).count()
    }
}
