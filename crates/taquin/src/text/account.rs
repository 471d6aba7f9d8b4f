//! The tokens that no figure took. They are a title, a claim about the puzzle, or prose that
//! cannot change it. Anything else is a fault.

use super::draft::{Claim, Claims};
use super::error::{Remedy, quoted};
use super::forms::tokens::{Kind, SLASH, Source, Statement, Token, tokenize};
use super::vocabulary::{self, Sense};
use crate::puzzle::Goal;

/// So many numbers in a row could be a row of tiles. Two could be a size or a position.
const FEWEST_LOOSE_TILES: usize = 3;
/// Methods that leave the cells as they are.
const HARMLESS: [&str; 6] = ["astype", "tolist", "copy", "clone", "to_vec", "long"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Title {
    Start,
    Goal,
    /// `final` or `end`: a goal if a board follows, and else nothing.
    Final,
    /// The same word alone, which is a goal only after a start.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// On a line without figures.
    Alone,
    Before,
    After,
    Comment,
}

/// What some text says.
#[derive(Clone, Debug, Default)]
pub(super) struct Remark {
    /// Of the board that it is the title of, or of two that stand side by side.
    pub roles: Vec<Title>,
    /// The letters and the digits of a title.
    pub title: Option<(String, String)>,
    pub goal: Option<Goal>,
    pub claims: Claims,
    /// Text that was passed over.
    pub skipped: Option<String>,
    pub line: usize,
}

impl Remark {
    /// What is said later wins.
    pub fn add(&mut self, later: Remark) {
        if !later.roles.is_empty() {
            self.roles = later.roles;
        }
        self.title = later.title.or(self.title.take());
        self.goal = later.goal.or(self.goal.take());
        self.skipped = self.skipped.take().or(later.skipped);
        self.line = self.line.max(later.line);
        for claim in later.claims {
            self.claims
                .retain(|(it, _)| std::mem::discriminant(it) != std::mem::discriminant(&claim.0));
            self.claims.push(claim);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Term {
    Word(Sense),
    Number(usize),
    Size(usize, usize),
    Label,
}

struct Text<'a> {
    tokens: &'a [Token],
    source: &'a Source,
    place: Place,
}

pub(super) fn account(tokens: &[Token], source: &Source, place: Place) -> Remark {
    let mut remark = Remark::default();
    for stretch in tokens.split_inclusive(|it| it.kind == Kind::Comment) {
        let comment = stretch.last().filter(|it| it.kind == Kind::Comment);
        let tokens = &stretch[..stretch.len() - usize::from(comment.is_some())];
        if !tokens.is_empty() {
            remark.add(Text { tokens, source, place }.remark());
        }
        if let Some(comment) = comment {
            let source = Source {
                text: source.of(comment).replace('#', " ").replace("//", "  "),
                blank: None,
            };
            let statement =
                Statement { text: &source.text, line: comment.line, column: comment.column };
            let tokens = tokenize(statement, &source);
            remark.add(account(&tokens, &source, Place::Comment));
        }
    }
    remark
}

impl Text<'_> {
    fn remark(&self) -> Remark {
        let (text, line) = (self.source.span(self.tokens), self.tokens[0].line);
        let mut remark = Remark { line, ..Remark::default() };
        let is_inline = matches!(self.place, Place::Before | Place::After);
        let is_new_clause = |a: &Token, b: &Token| a.kind.rank().is_some() || a.line != b.line;
        // In code each clause is about a value of its own. In prose, brackets hold asides.
        let clauses: Vec<&[Token]> = match is_inline {
            true => self.tokens.chunk_by(|a, b| !is_new_clause(a, b)).collect(),
            false => self.tokens.split(|it| it.kind == Kind::Open('(')).take(1).collect(),
        };
        remark.goal = clauses.iter().find_map(|clause| self.named_goal(clause));
        let title = clauses.iter().rfind(|clause| clause.iter().any(|it| it.kind == Kind::Word));
        remark.roles =
            title.filter(|_| remark.goal.is_none()).map_or(Vec::new(), |it| self.roles(it));
        if matches!(self.place, Place::Alone | Place::Before)
            && text.contains(char::is_alphanumeric)
            || self.place == Place::Comment && text.contains(char::is_numeric)
        {
            let letters = text.chars().filter(|it| it.is_alphabetic()).flat_map(char::to_lowercase);
            remark.title =
                Some((letters.collect(), text.chars().filter(|it| it.is_numeric()).collect()));
        }
        let terms = self.terms(self.tokens);
        if remark.goal.is_none() && self.hints_at_goal(&terms, &clauses) {
            let error = self
                .source
                .error(&self.tokens[0], "this text may state a goal, which cannot be read from it");
            remark.claims.push((Claim::Goal, error.with_remedy(Remedy::Goal)));
        }
        remark.claims.extend(self.claims(&terms));
        remark.claims.extend(
            self.fault().map(|(token, cause)| (Claim::Fault, self.source.error(token, cause))),
        );
        let has_numbers =
            self.tokens.iter().any(|it| matches!(it.kind, Kind::Number(_) | Kind::Packed));
        let is_prose = self.place == Place::Alone
            && remark.roles.is_empty()
            && remark.goal.is_none()
            && text.contains(char::is_alphanumeric);
        remark.skipped =
            (is_prose || has_numbers && self.place != Place::Comment).then(|| quoted(text));
        remark
    }

    fn terms(&self, tokens: &[Token]) -> Vec<(Term, Token)> {
        let mut terms = Vec::new();
        for token in tokens {
            let text = self.source.of(token);
            let sides = text.trim_end_matches('.').split_once(['x', 'X', '×']);
            match (
                token.kind,
                sides.and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok())),
            ) {
                (_, Some((rows, cols))) => terms.push((Term::Size(rows, cols), *token)),
                (Kind::Number(number), _) => terms.push((Term::Number(number as usize), *token)),
                (Kind::Label | Kind::Wall, _) => terms.push((Term::Label, *token)),
                _ => terms.extend(
                    vocabulary::senses(text)
                        .filter(|&it| it != Sense::Filler)
                        .map(|it| (Term::Word(it), *token)),
                ),
            }
        }
        terms
    }

    /// The words that are not only there for the grammar.
    fn senses(&self, clause: &[Token]) -> Vec<Sense> {
        let sense = |(term, _): (Term, Token)| {
            if let Term::Word(sense) = term { Some(sense) } else { None }
        };
        let senses = self.terms(clause).into_iter().filter_map(sense);
        senses.filter(|it| !matches!(it, Sense::Link | Sense::Board | Sense::Case)).collect()
    }

    /// `Goal: snail`
    fn named_goal(&self, clause: &[Token]) -> Option<Goal> {
        let name = clause.iter().rfind(|it| it.kind == Kind::Word)?;
        let goal = vocabulary::standard_goal(self.source.of(name).trim_matches(['.', '*']))?;
        let is_label = clause.iter().any(|it| it.kind == Kind::Label && it.at > name.at);
        match self.senses(clause)[..] {
            // `Goal rows:` is the title of a grid.
            [Sense::Goal, Sense::Size] if is_label => None,
            [Sense::Goal, _] => Some(goal),
            _ => None,
        }
    }

    fn roles(&self, title: &[Token]) -> Vec<Title> {
        use Sense::{Board, End, Goal, Start, Toward};
        let label = title.iter().rposition(|it| it.kind == Kind::Label);
        let has_value = label.is_some_and(|at| {
            title[at..].iter().any(|it| self.source.of(it).contains(char::is_alphanumeric))
        });
        let is_name = label.is_some() || self.place == Place::Before;
        let has_noun = self.terms(title).iter().any(|it| it.0 == Term::Word(Board));
        match self.senses(title)[..] {
            _ if has_value && self.place != Place::Before => vec![],
            _ if self.place == Place::Alone
                && title[0].kind.number().is_some()
                && title.iter().filter(|it| it.kind.is_cell()).count() > 1 =>
            {
                vec![]
            }
            [Start] => vec![Title::Start],
            [Goal] => vec![Title::Goal],
            [End] if is_name || has_noun => vec![Title::Final],
            [End] => vec![Title::End],
            [Start, Goal | End] if self.place != Place::Before => vec![Title::Start, Title::Goal],
            [Goal | End, Start] if self.place == Place::Alone => vec![Title::Goal, Title::Start],
            _ if matches!(self.place, Place::After | Place::Comment) => vec![],
            ref senses if senses.contains(&Start) && !senses.contains(&Goal) => vec![Title::Start],
            ref senses if senses.contains(&Start) || senses.contains(&Toward) => vec![],
            [.., Goal] if is_name || has_noun => vec![Title::Goal],
            [.., End] if is_name || has_noun => vec![Title::Final],
            ref senses if is_name && senses.first() == Some(&Goal) => vec![Title::Goal],
            ref senses if self.place == Place::Before && senses.contains(&Goal) => {
                vec![Title::Goal]
            }
            _ => vec![],
        }
    }

    fn hints_at_goal(&self, terms: &[(Term, Token)], clauses: &[&[Token]]) -> bool {
        let has = |sense| terms.iter().any(|it| it.0 == Term::Word(sense));
        let is_blank_first = |pair: &[(Term, Token)]| {
            matches!(pair, [(Term::Word(Sense::Blank), _), .., (Term::Word(Sense::First), _)])
        };
        let has_other_value = |clause: &&[Token]| {
            let Some(label) = clause.iter().position(|it| it.kind == Kind::Label) else {
                return false;
            };
            let is_long = |it: &Token| {
                it.kind == Kind::Word && self.source.of(it).contains(char::is_alphabetic)
                    || it.len > 3 && it.kind != Kind::Mark
            };
            let is_code = self.place == Place::Before
                && clause.last().map(|it| it.at) == self.tokens.last().map(|it| it.at);
            self.senses(&clause[..label]) == [Sense::Goal]
                && clause[label..].iter().any(is_long)
                && !is_code
                && !has(Sense::Last)
        };
        let numbers =
            terms.chunk_by(|a, b| matches!((a.0, b.0), (Term::Number(_), Term::Number(_))));
        has(Sense::Snail)
            || has(Sense::Goal)
                && (has(Sense::First)
                    || has(Sense::Place)
                    || numbers.into_iter().any(|it| it.len() >= FEWEST_LOOSE_TILES))
            || (2..=3).any(|length| terms.windows(length).any(is_blank_first))
            || clauses.iter().any(has_other_value)
    }

    fn claims(&self, terms: &[(Term, Token)]) -> Claims {
        use Term::{Label, Number, Word};
        let plain = Vec::from_iter(terms.iter().map(|it| it.0));
        let is_link = |term: &&Term| matches!(term, Label | Word(Sense::Link | Sense::Blank));
        let mut claims = Remark::default();
        for (at, (_, token)) in terms.iter().enumerate() {
            // No phrase has more of them, and text may be long.
            let links = plain[at + 1..].iter().take(4).take_while(is_link).count();
            let is_blank = plain[at + 1..][..links].contains(&Word(Sense::Blank))
                && plain[at + 1] != Word(Sense::Blank);
            let claim = match (plain[at], &plain[at + 1 + links..]) {
                (Term::Size(rows, cols), _) if self.place == Place::Before => {
                    Claim::Sides(rows, cols)
                }
                (Term::Size(rows, cols), _) => Claim::Size(rows, cols),
                (Number(label), _) if is_blank => Claim::Blank(label),
                (Number(rows), &[Number(cols), ..]) if links == 0 => Claim::Size(rows, cols),
                (Word(_), [Number(_), Number(_), ..]) => continue,
                (Word(Sense::Size), &[Number(side), ..]) => Claim::Side(side),
                (Word(Sense::Blank), &[Number(label), ..]) => Claim::Blank(label),
                _ => continue,
            };
            let (cause, remedy) = match claim {
                Claim::Blank(label) => (
                    format!(
                        "this text says that {label} is the blank, which the board alone does not"
                    ),
                    Remedy::Blank,
                ),
                Claim::Sides(..) => (
                    "this size is not that of its board, or may have the width first".to_owned(),
                    Remedy::Size,
                ),
                _ => (
                    "this text speaks of a size, and a flat list could have that shape".to_owned(),
                    Remedy::Size,
                ),
            };
            let error = self.source.error(token, cause).with_remedy(remedy);
            claims.add(Remark { claims: vec![(claim, error)], ..Remark::default() });
        }
        claims.claims
    }

    /// Tiles that are left over, or code that would change the board.
    fn fault(&self) -> Option<(&Token, String)> {
        let text = |token: &Token| self.source.of(token);
        let is_inline = matches!(self.place, Place::Before | Place::After);
        let is_operator = |at: usize| {
            let (token, next) = (&self.tokens[at], self.tokens.get(at + 1).map(|it| it.kind));
            let follows = at
                .checked_sub(1)
                .map_or(self.place == Place::After, |it| self.tokens[it].kind == Kind::Close);
            let is_call = matches!(next, Some(Kind::Open('(')))
                && token.at + token.len == self.tokens[at + 1].at;
            let (name, is_shaping) =
                (text(token), text(token) == ".reshape" && self.place == Place::After);
            let is_by_columns =
                name == "order" && next == Some(Kind::Label) && self.place == Place::After
                    || name == "c" && self.source.span(&self.tokens[..at]).ends_with("matrix(");
            match token.kind {
                _ if self.place == Place::Comment || is_shaping => false,
                Kind::Word if name.ends_with(".T") || is_by_columns => true,
                Kind::Word
                    if is_call
                        || self.place == Place::Before
                            && at + 1 == self.tokens.len()
                            && self.source.text[(token.at + token.len) as usize..]
                                .starts_with('(') =>
                {
                    name == "t"
                        || vocabulary::senses(name).any(|it| it == Sense::Operation)
                        || follows
                            && is_inline
                            && name.strip_prefix('.').is_some_and(|it| !HARMLESS.contains(&it))
                }
                _ if !follows || self.place != Place::After => false,
                Kind::Separator(SLASH) => at == 0 && self.tokens.len() > 1,
                Kind::Open('[') => self.source.text[..token.at as usize].ends_with([']', ')']),
                Kind::Word | Kind::Mark | Kind::Packed => {
                    name.starts_with(['\'', '+', '-', '*', '^', '@', '%', '.', '\\'])
                        && !name.starts_with("->")
                        && name != "**"
                }
                _ => false,
            }
        };
        if let Some(token) =
            (0..self.tokens.len()).find(|&at| is_operator(at)).map(|at| &self.tokens[at])
        {
            return Some((
                token,
                format!(
                    "{} could change the board: write out the board that it gives",
                    quoted(text(token))
                ),
            ));
        }
        if let [(Term::Word(Sense::Row), _), (Term::Number(_), _), (Term::Label, _), ..] =
            self.terms(self.tokens)[..]
            && self.place == Place::Alone
        {
            return Some((&self.tokens[0], "this row's cells cannot be read".to_owned()));
        }
        let has_words = self.tokens.iter().any(|it| {
            text(it).contains(char::is_alphabetic)
                && !matches!(it.kind, Kind::Letter(_) | Kind::Mark | Kind::Packed)
        });
        let is_bullet = |at: usize| {
            at == 0
                && self.place == Place::Before
                && matches!(self.tokens[0].kind, Kind::Number(_) | Kind::Mark | Kind::Packed)
        };
        let is_loose = |&(at, token): &(usize, &Token)| {
            token.kind.is_cell()
                && !is_bullet(at)
                && text(token) != "."
                && token.kind != Kind::Empty
                && (is_inline
                    || token.kind.place().is_none()
                    || self.tokens.iter().any(|it| it.kind == Kind::Close))
        };
        let loose = match has_words {
            _ if self.place == Place::Comment => None,
            false => self.tokens.iter().enumerate().find(is_loose).map(|it| it.1),
            true if is_inline && self.tokens.iter().any(|it| it.kind == Kind::Wall) => {
                self.tokens.iter().find(|it| it.kind == Kind::Wall)
            }
            true if !is_inline || self.senses(self.tokens).contains(&Sense::Moves) => None,
            true => {
                let runs = self.tokens.split(|it| {
                    matches!(it.kind, Kind::Word | Kind::Label | Kind::Separator(SLASH))
                });
                let mut numbers = runs
                    .map(|run| Vec::from_iter(run.iter().filter(|it| it.kind.number().is_some())));
                numbers.find(|run| run.len() >= FEWEST_LOOSE_TILES).map(|run| run[0])
            }
        };
        loose.map(|token| (token, format!("{} belongs to no row of a board", quoted(text(token)))))
    }
}
