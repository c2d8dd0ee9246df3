:- module(nesy_people,
          [ quantified/7,               % +Kind, +People, -Person, +Goal, :Prove, +Scope, -Step
            counted/6,                  % +People, -Person, +Goal, :Prove, +Scope, -Value
            attribute_value/3           % +Person, +Name, -Value
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [append/3, nth1/3]).
:- use_module(comparisons).
:- use_module(steps).
:- use_module(values).

/** <module> Any, every and how many, over a list of people

A person is person(Who, Attributes, Read). Who is a place in the list, or someone(Tag) for a
person who may be in the part of it that is not known yet. Such a person stands for whoever would
settle the goal, so each goal has its own, and nothing is known about them.

Prove is called as call(Prove, Goal, Step).
*/

:- meta_predicate
    quantified(+, +, -, +, 2, +, -),
    counted(+, -, +, 2, +, -).

%!  quantified(+Quantifier, +People, -Person, +Goal, :Prove, +Scope, -Step) is det.

quantified(Quantifier, People, Person, Goal, Prove, Scope, Step) :-
    listed(People, Members, Rest, Read),
    member_steps(Members, Read, Person, Goal, Prove, Steps),
    length(Members, Count),
    (   Rest == none,
        Count > 0
    ->  Last = []
    ;   size(Rest, Count, Read, Size),
        variant_sha1(Quantifier-Read-Goal, Tag),
        findall(Own, ( Rest == more, someone(Tag, Read, Person), call(Prove, Goal, Own) ), Others),
        unlisted(Quantifier, Size, Count, Others, Scope, Unlisted),
        Last = [Unlisted]
    ),
    append(Steps, Last, All),
    (   Quantifier == any
    ->  any_of(All, Step)
    ;   all_of(All, Step)
    ).

unlisted(any, Size, Count, Others, Scope, Step) :-
    comparison(>, Size, Count, Scope, HasMore),
    all_of([HasMore|Others], Step).
unlisted(every, Size, Count, Others, Scope, Step) :-
    comparison(=<, Size, Count, Scope, HasNoMore),
    any_of([HasNoMore|Others], Step).

size(none, Count, Read, value(known(Count), size(Module, Name), [Read], [])) :-
    Read = read(Module, Name, _, _).
size(more, Count, read(Module, Name, _, Offset), Size) :-
    Read = read(Module, Name, unknown, Offset),
    unknown_value(size(Module, Name), range(Count, inf), [Read], Size).

%!  counted(+People, -Person, +Goal, :Prove, +Scope, -Value) is det.
%
%   While it is open, the count lies between those who are sure to meet Goal and those who may.

counted(People, Person, Goal, Prove, Scope, Value) :-
    listed(People, Members, Rest, Read),
    Read = read(Module, Name, _, Offset),
    member_steps(Members, Read, Person, Goal, Prove, Steps),
    include(has_status(true), Steps, Sure),
    include(has_status(null), Steps, Open),
    length(Sure, Least),
    length(Open, Undecided),
    variant_sha1(Read-Goal, Tag),
    findall(Step, ( someone(Tag, Read, Person), call(Prove, Goal, Step) ), [Condition]),
    Expression = count(Module, Name, Tag, Condition),
    (   Rest == more,
        \+ status(Condition, false)
    ->  awaited([Condition|Open], Awaited),
        unknown_value(Expression, range(Least, inf), [read(Module, Name, unknown, Offset)|Awaited],
                      Value)
    ;   Open == []
    ->  Value = value(known(Least), Expression, [Read], [])
    ;   awaited(Open, Awaited),
        Awaited \== []
    ->  Most is Least + Undecided,
        unknown_value(Expression, range(Least, Most), [Read|Awaited], Value)
    ;   undetermined("the text does not settle who counts", [], Scope, Undetermined),
        undetermined_value(Undetermined, Value)
    ).

has_status(Status, Step) :-
    status(Step, Status).

listed(value(known(List), _, [Read], _), Members, Rest, Read) :-
    !,
    (   append(Members, [more], List)
    ->  Rest = more
    ;   Members-Rest = List-none
    ).
listed(value(open(_, _, _), _, [Read], _), [], more, Read).

member_steps(Members, Read, Person, Goal, Prove, Steps) :-
    findall(Step,
            ( nth1(Place, Members, Attributes),
              Person = person(Place, Attributes, Read),
              call(Prove, Goal, Step) ),
            Steps).

someone(Tag, Read, person(someone(Tag), [], Read)).

%!  attribute_value(+Person, +Name, -Value) is det.

attribute_value(person(Who, Attributes, read(Module, Fact, _, Offset)), Name, Value) :-
    Expression = attribute(Module, Fact, Who, Name),
    (   memberchk(Name:Constant, Attributes)
    ->  Value = value(known(Constant), Expression, [read(Module, Fact, known, Offset)], [])
    ;   unknown_value(Expression, any, [read(Module, Fact, unknown, Offset)], Value)
    ).
