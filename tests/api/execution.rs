//! Execution as the GraphQL specification defines it.
