:- module(nesy_typing,
          [ check_types/2               % +Predicates, +Facts
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(diagnostics).
:- use_module(language).
:- use_module(types).

/** <module> Types, and variables that are tested before they are bound

Each clause is run from left to right on types in place of values: a variable that would be
bound is bound to typed(Type). A helper predicate is run once for each way in which it is called.
*/

:- dynamic answer/3.

%!  check_types(+Predicates, +Facts) is det.
%
%   Predicates has Name/Arity-Clauses, and Facts has Name-Type.

check_types(Predicates, Facts) :-
    retractall(answer(_, _, _)),
    Program = program(Predicates, Facts),
    forall(member(Name/0-_, Predicates), called(Name, [], Program, _)),
    forall(( member(Name/Arity-_, Predicates), length(Modes, Arity), \+ answer(Name, Modes, _) ),
           ( maplist(=(any), Modes), called(Name, Modes, Program, _) )).

%!  called(+Name, +Modes, +Program, -Results) is det.
%
%   Modes and Results have the type of each argument before and after the call, or `free`.

called(Name, Modes, _, Results) :-
    answer(Name, Modes, Results),
    !.
called(Name, Modes, Program, Results) :-
    Program = program(Predicates, _),
    length(Modes, Arity),
    memberchk(Name/Arity-Clauses, Predicates),
    length(Assumed, Arity),
    maplist(=(any), Assumed),
    asserta(answer(Name, Modes, Assumed)),
    findall(Own, ( member(Clause, Clauses), clause_results(Clause, Modes, Program, Own) ),
            [First|Others]),
    foldl(maplist(joined), Others, First, Results),
    asserta(answer(Name, Modes, Results)).

clause_results(clause(Head, Body, Span, Names), Modes, Program, Results) :-
    Head =.. [_|Parameters],
    Place = place(Span, Names),
    maplist(given(Place), Modes, Parameters),
    walk(Body, Program, Names),
    maplist(type, Parameters, Results).

given(_, free, _) :- !.
given(Place, Type, Term) :-
    argument(Place, out(Type, Term)).

walk(refused(Variables), _, _) :-
    assume_bound(Variables).
walk(foreign(_, _, _), _, _).
walk(and(A, B), Program, Names) :-
    walk(A, Program, Names),
    walk(B, Program, Names).
walk(not(Body), Program, Names) :-
    \+ \+ walk(Body, Program, Names).
walk(or(A, B), Program, Names) :-
    term_variables(A-B, Variables),
    findall(Types, ( member(Branch, [A, B]), walk(Branch, Program, Names),
                     maplist(type, Variables, Types) ), [Left, Right]),
    maplist(joined, Left, Right, Both),
    maplist(bind, Both, Variables).
walk(if(If, Then, Else, _), Program, Names) :-
    walk(not(If), Program, Names),
    (   Else == none
    ->  walk(and(spoiled(If), Then), Program, Names)
    ;   walk(or(and(spoiled(If), Then), Else), Program, Names)
    ).
% Prolog keeps the first solution of a condition, and while facts are unknown so is which is first.
walk(spoiled(Condition), _, _) :-
    term_variables(Condition, Variables),
    maplist(=(typed(spoiled)), Variables).
walk(people(People, Person, Body, Counts, Span), Program, Names) :-
    Place = place(Span, Names),
    bound(Place, People, Type),
    (   Type = people(Attributes)
    ->  Member = person(Attributes)
    ;   Member = any,
        agree(Place, people([]), Type)
    ),
    (   var(Person)
    ->  \+ \+ ( Person = typed(Member), walk(Body, Program, Names) )
    ;   refuse(Span, "the second argument must be a new variable, which stands for each person", [])
    ),
    maplist(given(Place, number), Counts).
walk(builtin(Goal, Span), _, Names) :-
    builtin(Goal, place(Span, Names)).
walk(own(Goal, Span), Program, Names) :-
    Goal =.. [Name|Arguments],
    Program = program(Predicates, Facts),
    length(Arguments, Arity),
    (   Arity == 1,
        memberchk(Name-Declared, Facts)
    ->  declared(Declared, Type),
        maplist(given(place(Span, Names), Type), Arguments)
    ;   Arity > 0,
        memberchk(Name/Arity-_, Predicates)
    ->  maplist(mode(place(Span, Names)), Arguments, Modes),
        called(Name, Modes, Program, Results),
        maplist(bind, Results, Arguments)
    ;   assume_bound(Arguments)
    ).

mode(_, Term, free) :- var(Term), !.
mode(Place, Term, Mode) :-
    bound(Place, Term, Type),
    (   Type = list(list(list(_)))
    ->  Mode = any
    ;   Mode = Type
    ).

builtin(A = B, Place) :-
    ( var(A) -> Variable-Term = A-B ; var(B), Variable-Term = B-A ),
    !,
    bound(Place, Term, Type),
    bind(Type, Variable).
builtin(Goal, Place) :-
    Goal =.. [Operator, A, B],
    memberchk(Operator, [=, \=, ==, \==]),
    !,
    bound(Place, A, Left),
    argument(Place, in(Left, B)),
    comparable(Place, Left).
builtin(memberchk(Item, List), Place) :-
    !,
    bound(Place, Item, _),
    builtin(member(Item, List), Place).
builtin(member(Item, List), Place) :-
    !,
    bound(Place, List, Type),
    (   nonvar(Item),
        is_list(List)
    ->  bound(Place, Item, Sought),
        maplist(given(Place, Sought), List)
    ;   Type = list(Element)
    ->  given(Place, Element, Item)
    ;   agree(Place, list(any), Type),
        assume_bound(Item)
    ).
builtin(attribute(Person, Name, Value), Place) :-
    !,
    bound(Place, Person, Type),
    (   Type = person(Attributes),
        atom(Name),
        memberchk(Name:Declared, Attributes)
    ->  declared(Declared, Own),
        given(Place, Own, Value)
    ;   Type = person(Attributes)
    ->  findall(Known, member(Known:_, Attributes), Names),
        complain(Place, "the attributes of these people are ~w", [Names])
    ;   agree(Place, person([]), Type)
    ),
    assume_bound(Value).
builtin(Goal, Place) :-
    signature(Goal, Arguments),
    !,
    maplist(argument(Place), Arguments).

argument(Place, sum(Term)) :-
    (   compound(Term),
        \+ memberchk(Term, [typed(_), date(_, _, _)])
    ->  Term =.. [_|Operands],
        maplist(operand(Place), Operands)
    ;   argument(Place, in(number, Term))
    ).
argument(Place, in(Expected, Term)) :-
    bound(Place, Term, Type),
    agree(Place, Expected, Type).
argument(Place, out(Type, Term)) :-
    (   var(Term)
    ->  Term = typed(Type)
    ;   argument(Place, in(Type, Term)),
        (   Type = list(_)
        ->  true
        ;   comparable(Place, Type)
        )
    ).

operand(Place, Term) :-
    argument(Place, sum(Term)).

comparable(Place, Type) :-
    (   memberchk(Type, [list(_), people(_), person(_)])
    ->  described(Type, Words),
        complain(Place, "~w cannot be compared", [Words])
    ;   true
    ).

%!  bound(+Place, ?Term, -Type) is det.

bound(Place, Term, Type) :-
    term_variables(Term, Unbound),
    Place = place(_, Names),
    forall(( member(Variable, Unbound), variable_name(Variable, Names, Name) ),
           complain(Place, "~w has no value here; bind it further left, in every branch of a \c
                            `;` and outside any \\+", [Name])),
    assume_bound(Unbound),
    type(Term, Found),
    (   memberchk(Found, [spoiled, list(spoiled)])
    ->  complain(Place, "the condition of -> may only test; bind this variable before it", []),
        Type = any
    ;   Type = Found
    ).

variable_name(Variable, Names, Name) :-
    (   member(Name=Named, Names),
        Named == Variable
    ->  true
    ;   Name = '_'
    ).

assume_bound(Term) :-
    term_variables(Term, Variables),
    maplist(=(typed(any)), Variables).

bind(Type, Term) :-
    (   var(Term),
        Type \== free
    ->  Term = typed(Type)
    ;   true
    ).

agree(Place, Expected, Found) :-
    (   mismatch(Expected, Found, Format, Arguments)
    ->  complain(Place, Format, Arguments)
    ;   true
    ).

complain(place(Span, _), Format, Arguments) :-
    refuse(Span, Format, Arguments).
