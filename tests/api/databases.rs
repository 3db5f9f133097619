//! Database URLs and settings as operators really have them.
