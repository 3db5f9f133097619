//! What a credential allows.

/// The values are stored, as the bits of [`Scopes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Read = 1,
    Play = 2,
    Chat = 4,
}

impl Scope {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Read => "READ",
            Self::Play => "PLAY",
            Self::Chat => "CHAT",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scopes(pub i32);

impl Scopes {
    pub const fn has(self, scope: Scope) -> bool {
        self.0 & scope as i32 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Scope> {
        [Scope::Read, Scope::Play, Scope::Chat].into_iter().filter(move |&scope| self.has(scope))
    }
}

/// Always with [`Scope::Read`]: the reply to any command shows the game as its player sees it.
impl FromIterator<Scope> for Scopes {
    fn from_iter<I: IntoIterator<Item = Scope>>(scopes: I) -> Self {
        Self(scopes.into_iter().fold(Scope::Read as i32, |bits, scope| bits | scope as i32))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grant {
    /// From signing in. It allows everything, and it alone can manage the account or moderate.
    Account,
    Token(Scopes),
}
