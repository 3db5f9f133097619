//! Reads a file as systemd's `EnvironmentFile=` does. The dotenv libraries differ from it where
//! passwords and paths are concerned: they expand `$`, and stop at a space or a `#`.

use std::collections::HashMap;
use std::str::Chars;

pub fn parse(text: &str) -> HashMap<String, String> {
    let (mut settings, mut rest) = (HashMap::new(), text.trim_start());
    while !rest.is_empty() {
        let line = rest.split('\n').next().unwrap_or_default();
        rest = match line.split_once('=').filter(|_| !line.starts_with(['#', ';'])) {
            Some((name, _)) => {
                let mut characters = rest[name.len() + 1..].chars();
                settings.insert(name.trim_end().into(), value(&mut characters));
                characters.as_str()
            }
            None => &rest[line.len()..],
        }
        .trim_start();
    }
    settings
}

/// Quotes count until the first character outside them, and may span lines.
fn value(characters: &mut Chars) -> String {
    let (mut value, mut is_bare) = (String::new(), false);
    // The length without the white space at the end.
    let mut length = 0;
    while let Some(character) = characters.next() {
        match character {
            '\n' | '\r' => break,
            ' ' | '\t' => {
                value.extend(is_bare.then_some(character));
                continue;
            }
            '\'' if !is_bare => value.extend(characters.take_while(|&it| it != '\'')),
            '"' if !is_bare => double_quoted(characters, &mut value),
            '\\' => {
                is_bare = true;
                value.extend(characters.next().filter(|&it| it != '\n'));
            }
            _ => {
                is_bare = true;
                value.push(character);
            }
        }
        length = value.len();
    }
    value.truncate(length);
    value
}

fn double_quoted(characters: &mut Chars, value: &mut String) {
    while let Some(character) = characters.next().filter(|&it| it != '"') {
        match (character == '\\').then(|| characters.next()).flatten() {
            None => value.push(character),
            Some('\n') => {}
            Some(escaped @ ('"' | '\\' | '`' | '$')) => value.push(escaped),
            Some(other) => value.extend(['\\', other]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_read_as_systemd_reads_it() {
        for (text, value) in [
            ("A=my games.db", "my games.db"),
            ("  A = pa$word#1 \r\nB=2", "pa$word#1"),
            ("A=first\n#A=comment\n;A='\nno setting\nA=last", "last"),
            ("A='two\nlines \\'", "two\nlines \\"),
            (r#"A="\"\$\n" 'more'"#, r#""$\nmore"#),
            ("A=it's \"bare\"", "it's \"bare\""),
            ("A=one\\\ntwo\\ ", "onetwo "),
            ("A=\nB=2", ""),
        ] {
            assert_eq!(parse(text)["A"], value, "{text}");
        }
    }
}
