:- module(nesy_types,
          [ type/2,                     % @Term, -Type
            declared/2,                 % +Declared, -Type
            joined/3,                   % +Type, +Other, -Either
            mismatch/4,                 % +Expected, +Found, -Format, -Arguments
            described/2                 % +Type, -Words
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> The types that the checker tells apart

A type is number, bool, string, date, one_of(Choices), atoms(Atoms) for the text's own atoms,
list(Type), people(Attributes), person(Attributes), `mixed` for a value whose type depends on the
clause that gives it, `any`, which fits everything, `free` for no value yet, or `spoiled` for one
that the condition of an if-then-else bound.
*/

%!  type(@Term, -Type) is det.

type(Term, free) :- \+ ground(Term), !.
type(typed(Type), Type) :- !.
type(Term, number) :- number(Term), !.
type(Term, string) :- string(Term), !.
type(Term, bool) :- memberchk(Term, [true, false]), !.
type(Term, atoms([Term])) :- atom(Term), !.
type(date(_, _, _), date) :- !.
type(Items, list(Type)) :-
    maplist(type, Items, Types),
    !,
    foldl(joined, Types, any, Type).
type(_, any).

%!  declared(+Declared, -Type) is det.

declared(Declared, Type) :-
    (   memberchk(Declared, [integer, integer(_), float, age, duration(_), money(_, _)])
    ->  Type = number
    ;   Type = Declared
    ).

%!  joined(+Type, +Other, -Either) is det.

joined(Type, Type, Type) :- !.
joined(spoiled, _, spoiled) :- !.
joined(_, spoiled, spoiled) :- !.
joined(free, _, free) :- !.
joined(_, free, free) :- !.
joined(any, Type, Type) :- !.
joined(Type, any, Type) :- !.
joined(list(A), list(B), list(Type)) :- !, joined(A, B, Type).
joined(A, B, atoms(Atoms)) :-
    symbols(A, These),
    symbols(B, Those),
    !,
    findall(Atom, ( member(Atom, These) ; member(Atom, Those) ), All),
    sort(All, Atoms).
joined(_, _, mixed).

symbols(atoms(Atoms), Atoms).
symbols(one_of(Choices), Choices).

%!  mismatch(+Expected, +Found, -Format, -Arguments) is semidet.
%
%   Values of these two types cannot be compared, for the reason given.

mismatch(Expected, Found, _, _) :-
    ( Expected == any ; Found == any ; Expected == Found ),
    !,
    fail.
mismatch(list(A), list(B), Format, Arguments) :-
    !,
    mismatch(A, B, Format, Arguments).
mismatch(A, B, "~q is not among the choices ~q", [Atom, Choices]) :-
    symbols(A, _),
    symbols(B, _),
    !,
    member(one_of(Choices)-atoms(Atoms), [A-B, B-A]),
    \+ ( member(Shared, Atoms), memberchk(Shared, Choices) ),
    Atoms = [Atom|_].
mismatch(Expected, Found, "wrong type: expected ~w, found ~w~w", [Wanted, Got, Advice]) :-
    described(Expected, Wanted),
    described(Found, Got),
    (   advice(Expected, Found, Advice)
    ->  true
    ;   Advice = ""
    ).

advice(number, date, "; compare dates with @<, @=<, @> and @>=").
advice(date, number, "; compare numbers with <, =<, > and >=").
advice(string, atoms(_), "; write a string in double quotes").
advice(one_of(_), string, "; write a choice without double quotes").

%!  described(+Type, -Words) is det.

described(number, "a number").
described(bool, "true or false").
described(string, "a string").
described(date, "a date").
described(mixed, "values of several types").
described(list(_), "a list").
described(people(_), "a list of people").
described(person(_), "a person").
described(one_of(Choices), Words) :- format(string(Words), "one of ~q", [Choices]).
described(atoms([Atom|_]), Words) :- format(string(Words), "the atom ~q", [Atom]).
