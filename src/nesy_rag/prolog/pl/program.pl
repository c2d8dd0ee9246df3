:- module(nesy_program,
          [ load/3,                     % +Key, +Text, -Outline
            unload/2,                   % +Key, -Done
            store/2,                    % +Key, +Items
            definition/4                % ?Key, ?Name, ?Arity, ?Definition
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(bands).
:- use_module(nesy, []).
:- use_module(reader).

/** <module> The modules that the engine holds

A module is kept as data under a key, so two modules may share a name and neither can be called.
A clause or a declaration is known by the offset at which it starts.
*/

%!  definition(?Key, ?Name, ?Arity, ?Definition) is nondet.
%
%   Definition is asked(Type, Offset) for a dynamic fact, and otherwise stated(Marks, Clauses).
%   Marks is marks(Role, Outcome, IsOpenList), with `null` for the role and outcome of a predicate
%   that is no claim. Each clause is clause(Head, Body, Offset).

:- dynamic definition/4.

%!  load(+Key, +Text, -Outline) is det.

load(Key, Text, Outline) :-
    read_items(Text, Items),
    store(Key, Items),
    outline(Items, Outline).

%!  unload(+Key, -Done) is det.

unload(Key, true) :-
    retractall(definition(Key, _, _, _)).

%!  store(+Key, +Items) is det.
%
%   Keep the items of a module that the checker has accepted.

store(Key, Items) :-
    unload(Key, _),
    forall(member(item((:- dynamic_fact(Name, Type, _)), Layout, _, _), Items),
           ( span(Layout, Offset-_),
             assertz(definition(Key, Name, 1, asked(Type, Offset))) )),
    findall(Directive, member(item((:- Directive), _, _, _), Items), Directives),
    findall(Clause, ( member(Item, Items), keyed_clause(Item, Clause) ), Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Predicates),
    findall(Name/Arity, ( member(Name/Arity-Clauses, Predicates), Arity > 2,
                          memberchk(clause(_, true, _), Clauses) ), Tables),
    forall(member(Name/Arity-Written, Predicates),
           ( marks(Name/Arity, Directives, Marks),
             banded(Arity, Written, Tables, Clauses),
             assertz(definition(Key, Name, Arity, stated(Marks, Clauses))) )).

% Where a further clause gives a value too, it says what lies outside the bands.
banded(Arity, Written, Tables, Clauses) :-
    (   Arity > 1,
        Written = [_, _|_]
    ->  Clauses = Written
    ;   findall(clause(Head, Marked, Offset),
                ( member(clause(Head, Body, Offset), Written), with_bands(Body, Tables, Marked) ),
                Clauses)
    ).

keyed_clause(item(Term, Layout, _, _), Name/Arity-clause(Head, Body, Offset)) :-
    Term \= (:- _),
    nesy:exact(Term, Exact),
    (   Exact = (Head :- Body)
    ->  true
    ;   Head-Body = Exact-true
    ),
    functor(Head, Name, Arity),
    span(Layout, Offset-_).

marks(Name/Arity, Directives, marks(Role, Outcome, IsOpenList)) :-
    (   Arity == 0,
        memberchk(claim(Name, Role, Outcome), Directives)
    ->  true
    ;   Role-Outcome = null-null
    ),
    (   memberchk(open_list(Name), Directives)
    ->  IsOpenList = true
    ;   IsOpenList = false
    ).
