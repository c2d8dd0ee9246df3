:- module(nesy_declarations,
          [ header/2,                   % +Items, -Header
            declarations/2,             % +Items, -Declarations
            is_name/1                   % @Term
          ]).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [append/3, is_set/1, member/2]).
:- use_module(diagnostics).
:- use_module(reader).

/** <module> The directives of a module
*/

%!  header(+Items, -Header) is det.
%
%   Header is header(Name, Offset, Source), with `null` for a part that is missing.

header(Items, header(Name, Offset, Source)) :-
    (   Items = [item(First, Layout, _, _)|_],
        subsumes_term((:- module(_, _)), First),
        First = (:- module(Atom, Exports)),
        is_name(Atom)
    ->  atom_string(Atom, Name),
        span(Layout, Offset-_),
        (   Exports == []
        ->  true
        ;   refuse(Offset, "a module exports nothing: write :- module(~w, []).", [Name])
        )
    ;   Name-Offset = null-0,
        refuse(0, "a module starts with :- module(a_lower_case_name, []).", [])
    ),
    (   opening(Items, [_, Second|_]),
        Second == use_module(library(nesy))
    ->  true
    ;   refuse(Offset, ":- use_module(library(nesy)). must follow the module's first line", [])
    ),
    (   opening(Items, Directives),
        member(source(Source), Directives),
        string(Source)
    ->  true
    ;   Source = null,
        refuse(Offset, "name the document before the first clause: :- source(\"file.md\").", [])
    ).

opening([item(Term, _, _, _)|Items], [Directive|Directives]) :-
    subsumes_term((:- _), Term),
    !,
    Term = (:- Directive),
    opening(Items, Directives).
opening([unreadable(_, _, _)|Items], [unreadable|Directives]) :-
    !,
    opening(Items, Directives).
opening(_, []).

%!  declarations(+Items, -Declarations) is det.
%
%   Declarations has Offset-Directive for each directive that is allowed. A part that is wrong is
%   reported and replaced, so that it does not cause further errors.

declarations(Items, Declarations) :-
    convlist(declaration, Items, Declarations),
    findall(Key-Offset, ( member(Offset-Declared, Declarations), unique(Declared, Key) ), Keys),
    keysort(Keys, Sorted),
    forall(append(_, [Key-_, Key-Offset|_], Sorted), refuse(Offset, "~w is declared twice", [Key])).

unique(module(_, _), 'the module').
unique(source(_), 'the source').
unique(dynamic_fact(Name, _, _), Name).
unique(claim(Name, _, _), Name).

declaration(item(Term, Layout, _, _), Offset-Declaration) :-
    subsumes_term((:- _), Term),
    Term = (:- Directive),
    span(Layout, Span),
    Span = Offset-_,
    (   ground(Directive),
        directive(Directive, Offset, Declaration)
    ->  true
    ;   callable(Directive),
        functor(Directive, Name, _, _),
        form(Name, Form)
    ->  refuse(Span, "write it as :- ~w.", [Form]),
        fail
    ;   refuse(Span, "this directive is not allowed; a module has only module/2, \c
                      use_module(library(nesy)), source/1, dynamic_fact/3, claim/3, open_list/1 \c
                      and verbatim/1", []),
        fail
    ).

form(source, 'source("file.md")').
form(dynamic_fact, 'dynamic_fact(lower_case_name, type, "The question?")').
form(claim, 'claim(lower_case_name, grants, "The outcome")').
form(open_list, 'open_list(predicate_name)').
form(verbatim, 'verbatim(fact_name)').

directive(module(Name, Exports), _, module(Name, Exports)).
directive(use_module(library(nesy)), _, use_module).
directive(source(Document), _, source(Document)) :-
    string(Document).
directive(open_list(Name), _, open_list(Name)) :-
    is_name(Name).
directive(verbatim(Name), _, verbatim(Name)) :-
    is_name(Name).
directive(dynamic_fact(Name, Written, Question), Offset, dynamic_fact(Name, Type, Question)) :-
    is_name(Name),
    is_words(Question),
    (   is_type(Written)
    ->  Type = Written
    ;   Type = any,
        refuse(Offset, "~W is not a type; use bool, integer, integer(Least), float, string, \c
                        one_of([a, b]) with different atoms, date, age, duration(months), \c
                        money(usd, year) or people([age: age])",
               [Written, [quoted(true), max_depth(12), spacing(next_argument)]])
    ).
directive(claim(Name, Role, Outcome), Offset, claim(Name, Role, Outcome)) :-
    is_name(Name),
    is_words(Outcome),
    (   memberchk(Role, [grants, requires, excludes, defines])
    ->  true
    ;   refuse(Offset, "~q is not a role; use grants, requires, excludes or defines", [Role])
    ).

%!  is_name(@Term) is semidet.
%
%   Term is a word that needs no quotes, and that JSON does not take for a constant.

is_name(Term) :-
    atom(Term),
    sub_atom(Term, 0, 1, _, First),
    char_type(First, prolog_atom_start),
    format(atom(Term), "~q", [Term]),
    \+ memberchk(Term, [true, false, null]).

is_words(Text) :-
    string(Text),
    \+ split_string(Text, "", " \t\r\n", [""]).

is_type(people(Attributes)) :-
    !,
    is_list(Attributes),
    forall(member(Attribute, Attributes),
           ( Attribute = Name:Type, is_name(Name), is_scalar_type(Type) )),
    findall(Name, member(Name:_, Attributes), Names),
    is_set(Names).
is_type(Type) :-
    is_scalar_type(Type).

is_scalar_type(Type) :-
    memberchk(Type, [bool, integer, float, string, date, age]).
is_scalar_type(integer(Least)) :-
    integer(Least),
    abs(Least) < 10^18.
is_scalar_type(duration(Unit)) :-
    memberchk(Unit, [minutes, hours, days, weeks, months, years]).
is_scalar_type(money(Currency, Period)) :-
    is_name(Currency),
    memberchk(Period, [hour, day, week, month, year, once]).
is_scalar_type(one_of(Choices)) :-
    is_set(Choices),
    Choices \== [],
    forall(member(Choice, Choices), ( atom(Choice), \+ memberchk(Choice, [true, false, null]) )).
