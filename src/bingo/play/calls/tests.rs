//! Tests of reading tables of calls.

use super::*;
use crate::bingo::deck::Game;
use crate::bingo::deck::entry::Entry;

fn balls() -> CallSet {
    CallSet::of_balls(Game::Ball75, &["B", "I", "N", "G", "O"].map(String::from))
}

fn list(texts: &[&str]) -> CallSet {
    CallSet::of_slips(texts.iter().map(|&text| Entry { text: text.into(), ..Entry::default() }).collect())
}

#[test]
fn row_numbers_headers_and_other_columns_are_no_calls() {
    let tables = [
        "1,22\n2,42\n3,50\n4,73\n",
        "1;22\n2;42\n\n3;50\n4;73",
        "1\t22\n2\t42\n3\t50\n4\t73",
        "1 22\n2 42\n3 50\n4 73",
        "1. I22\n2. N42\n3. G50\n4. O73",
        "1) I 22\n2) N 42\n3) G 50\n4) O 73",
        "1 - 22\n2 - 42\n3 - 50\n4 - 73",
        "Call 1: I22\nCall 2: N42\nCall 3: G50\nCall 4: O73",
        "１,２２\n２,４２\n３,５０\n４,７３",
        "n,ball,notes\n1,22,\n2,42,\n3,50,\n4,73,",
        "22,1\n42,2\n50,3\n73,4",
        "4,73\n3,50\n2,42\n1,22",
        "1,22\n2,42\n3,50\n4,73\n5,\n6,",
        "1.0,22.0\n2.0,42.0\n3.0,50.0\n4.0,73.0",
        "[[1,22],\n[2,42],\n[3,50],\n[4,73]]",
        ",ball\n0,22\n1,42\n2,50\n3,73",
        "\"#\",\"Ball\"\n\"1\",\"22\"\n\"2\",\"42\"\n\"3\",\"50\"\n\"4\",\"73\"",
        "call,number,time\n1,22,19:01\n2,42,19:02\n3,50,19:03\n4,73,19:04",
        "Ball,Seconds\n22,10\n42,12\n50,9\n73,31",
        "Zug;Kugel\n1;22\n2;42\n3;50\n4;73",
        "order,letter,number\n1,I,22\n2,N,42\n3,G,50\n4,O,73",
        "game,order,ball\n2,3,50\n2,1,22\n2,4,73\n2,2,42",
        "Spring Fair, game 1\n\nn,ball\n1,22\n2,42\n3,50\n4,73",
        "Game 1\n1,22\n2,42\n3,50\n4,73",
        "| Call | Ball |\n|---|---|\n| 1 | 22 |\n| 2 | 42 |\n| 3 | 50 |\n| 4 | 73 |",
        "Ball\n22\n42\n50\n73",
        "Tonight\n22, 42, 50\n73",
        "22,42\n50,73",
        "I22 N42, G50\nO73",
        "I,22\nN,42\nG,50\nO,73",
        "[\n  22,\n  42,\n  50,\n  73\n]",
    ];
    for text in tables {
        let read = Calls::read(&balls(), text).map(|read| (read.calls, read.warnings));
        assert_eq!(read, Ok((vec![22, 42, 50, 73], Vec::new())), "{text}");
    }
}

#[test]
fn low_balls_in_order_are_still_calls() {
    for text in
        ["1\n2\n3\n4", "1, 2, 3, 4", "n,ball\n1,1\n2,2\n3,3\n4,4", "B1,B2\nB3,B4", "1,1\n2,2\n3,3\n4,4"]
    {
        assert_eq!(Calls::read(&balls(), text).unwrap().calls, [1, 2, 3, 4], "{text}");
    }
    assert_eq!(Calls::read(&balls(), "7 22 35 50 61\n3 19 44 58 70\n12").unwrap().calls.len(), 11);
}

#[test]
fn a_table_that_could_be_read_in_two_ways_is_refused() {
    let tables = [
        ("1,22,5\n2,42,9\n3,50,7", "both column 2 and column 3"),
        ("5,22\n6,42\n7,50", "column 1 could be calls"),
        ("1,22\n2,42\n4,50\n5,73", "column 1 could be calls"),
        ("1,22\n1,42\n1,50", "column 1 could be calls"),
        ("1,22\n2,42\n3,50\n73", "column 1 could be calls"),
        (",22\n2,42\n3,50\n4,73", "column 1 could be calls"),
        ("41,22\n2,42\n3,50\n4,73\n5,9", "column 1 could be calls"),
        ("1,\n2,\n3,\n4,", "hold no calls"),
        ("call,number\n1,\n2,\n3,", "no column holds calls"),
        ("1,2,3,4\n22,42,50,73", "line 1 could be calls"),
        ("B,I,N,G,O\n7,22,35,50,61\n3,19,44,58,70", "both the column \"B\""),
        ("Calls so far\n22 42 50\n73", "could be the calls"),
        ("first,second\n22,42\n50,73", "could be the calls"),
        ("ball,called\n22,yes\n42,no", "which of the rows were called"),
        ("ball,order\n1,\n2,2\n3,1", "no turn of its own"),
        ("game,ball\n1,22\n1,42\n2,50", "several games"),
        ("1,x\n2,\n3,x", "no column holds calls"),
        ("1,22\n2,4z\n3,50", "line 2: \"4z\" is not a call"),
        ("1,B,22\n2,N,42", "line 1: there is no ball \"B 22\""),
        ("B22\n42\n50", "there is no ball"),
    ];
    for (text, cause) in tables {
        let error = Calls::read(&balls(), text).unwrap_err();
        assert!(error.message().contains(cause) && error.hint().is_some(), "{text}: {error}");
    }
}

#[test]
fn numbers_that_skip_or_that_run_through_one_line_are_warned_of() {
    for text in ["order,ball\n1,22\n2,42\n4,50", "1,22\n2,\n3,50", "1,22,2,42,3,50"] {
        assert_eq!(Calls::read(&balls(), text).unwrap().warnings.len(), 1, "{text}");
    }
}

#[test]
fn a_table_of_entries_is_read_alike_even_where_entries_are_numbers() {
    let call_set = list(&["1", "2", "3", "56", "cat", "Hello, Goodbye"]);
    let tables = [
        "1,56\n2,cat\n3,\"Hello, Goodbye\"",
        "1. 56\n2. cat\n3. Hello, Goodbye",
        "Word\n56\ncat\nHello, Goodbye",
        "time;word\n19:01;56\n19:02;Cat\n19:03;Hello, Goodbye",
        "56, cat\nHello, Goodbye",
    ];
    for text in tables {
        assert_eq!(Calls::read(&call_set, text).map(|read| read.calls), Ok(vec![4, 5, 6]), "{text}");
    }
    for text in ["dog\ncat\n56", "dog, hen\ncat\n56, 1"] {
        assert!(Calls::read(&call_set, text).unwrap_err().message().contains("\"dog\" is not in"), "{text}");
    }
}
