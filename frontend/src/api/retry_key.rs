use std::cell::RefCell;

use super::idempotency_key;

/// The idempotency key of a form. It stays while the input does, so that pressing the button again
/// after a lost reply repeats the request and does not make a second one.
pub struct RetryKey<Input>(RefCell<Option<(Input, String)>>);

impl<Input: PartialEq> RetryKey<Input> {
    pub const fn new() -> Self {
        Self(RefCell::new(None))
    }

    pub fn of(&self, input: Input) -> String {
        let mut last = self.0.borrow_mut();
        last.take_if(|(before, _)| *before != input);
        last.get_or_insert_with(|| (input, idempotency_key())).1.clone()
    }

    /// From now on, the same input is a new request.
    pub fn forget(&self) {
        self.0.take();
    }
}

impl<Input: PartialEq> Default for RetryKey<Input> {
    fn default() -> Self {
        Self::new()
    }
}
