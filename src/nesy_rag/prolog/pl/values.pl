:- module(nesy_values,
          [ lifted/2,                   % +Term, -Value
            plain/2,                    % +Term, -Plain
            quoted/3,                   % +Offset, +Term, -Value
            fact_value/5,               % +Name, +Type, +Offset, +Scope, -Value
            unknown_value/4,            % +Expression, +Nature, +Reads, -Value
            new_unknown/2,              % +Reads, -Value
            undetermined_value/2,       % +Step, -Value
            undetermined_call/4,        % +Format, +Goal, +Scope, -Step
            is_undetermined/1,          % @Term
            evaluated/3,                % +Expression, +Scope, -Value
            origins/3                   % +Values, -Reads, -Offsets
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module(nesy, []).
:- use_module(steps).

/** <module> Values that may not be known yet

A variable of a rule is bound to a constant, a list, or value(State, Expression, Reads, Offsets).
Expression says how the value came about. Reads has read(Module, Name, known|unknown, Offset)
for each dynamic fact in it, and `today`. Offsets are the universal facts in it. State is one of

  - known(Constant)
  - open(Subject, Scale, Shift): Scale * Subject + Shift
  - undetermined(Step): the text gives no value

A Subject is subject(Expression, Nature), one unknown. Its nature is the type of a fact,
range(Least, Most), a date's since/3, until/3 or shifted/3, or `any`.
*/

%!  lifted(+Term, -Value) is det.

lifted(Term, Value) :-
    (   var(Term)
    ->  throw(fault("a rule tests a variable that has no value", []))
    ;   Term = value(_, _, _, _)
    ->  Value = Term
    ;   Value = value(known(Term), Term, [], [])
    ).

%!  plain(+Term, -Plain) is det.
%
%   Plain is Term with each value as its constant, or as its state where it has none.

plain(Term, Plain) :-
    (   \+ compound(Term)
    ->  Plain = Term
    ;   Term = value(State, _, _, _)
    ->  (   State = known(Plain)
        ->  true
        ;   Plain = State
        )
    ;   Term =.. [Name|Arguments],
        maplist(plain, Arguments, Plains),
        Plain =.. [Name|Plains]
    ).

%!  quoted(+Offset, +Term, -Value) is det.
%
%   Value is an argument of the universal fact at Offset, and remembers it.

quoted(Offset, Term, Value) :-
    (   var(Term)
    ->  Value = Term
    ;   is_list(Term)
    ->  maplist(quoted(Offset), Term, Value)
    ;   Value = value(known(Term), Term, [], [Offset])
    ).

%!  fact_value(+Name, +Type, +Offset, +Scope, -Value) is det.

fact_value(Name, Type, Offset, Scope, Value) :-
    get_dict(module, Scope, Module),
    get_dict(values, Scope, Values),
    (   memberchk(Module:Name=Constant, Values)
    ->  Value = value(known(Constant), fact(Module, Name), [read(Module, Name, known, Offset)], [])
    ;   unknown_value(fact(Module, Name), Type, [read(Module, Name, unknown, Offset)], Value)
    ).

%!  unknown_value(+Expression, +Nature, +Reads, -Value) is det.

unknown_value(Expression, Nature, Reads,
              value(open(subject(Expression, Nature), 1, 0), Expression, Reads, [])).

%!  new_unknown(+Reads, -Value) is det.
%
%   Value depends on Reads in a way that is not worked out, and is related to no other unknown.

new_unknown(Reads, Value) :-
    flag(nesy_unknowns, Number, Number + 1),
    findall(fact(Module, Name), member(read(Module, Name, _, _), Reads), Facts),
    unknown_value(depends(Number, Facts), any, Reads, Value).

%!  undetermined_value(+Step, -Value) is det.

undetermined_value(Step, value(undetermined(Step), null, [], [])).

%!  undetermined_call(+Format, +Goal, +Scope, -Step) is det.
%
%   Neither Goal nor any value that it asks for is determined. Format is given its name in words.

undetermined_call(Format, Goal, Scope, Step) :-
    spoken(Goal, Words),
    undetermined(Format, [Words], Scope, Step),
    undetermined_value(Step, Value),
    term_variables(Goal, Outputs),
    maplist(=(Value), Outputs).

%!  is_undetermined(@Term) is semidet.

is_undetermined(Term) :-
    subsumes_term(value(undetermined(_), _, _, _), Term).

%!  origins(+Values, -Reads, -Offsets) is det.

origins([], [], []).
origins([value(_, _, OwnReads, OwnOffsets)|Values], Reads, Offsets) :-
    origins(Values, OtherReads, OtherOffsets),
    united(OwnReads, OtherReads, Reads),
    united(OwnOffsets, OtherOffsets, Offsets).

united([], Set, Set) :- !.
united(Set, [], Set) :- !.
united(First, Second, Set) :-
    append(First, Second, Both),
    list_to_set(Both, Set).

%!  evaluated(+Expression, +Scope, -Value) is det.
%
%   Expression is arithmetic, elapsed(From, To, Unit) or date_plus(Date, Count, Unit). What
%   cannot be computed is undetermined and no error, because the interpreter also runs the goals
%   that a failed test would have kept Prolog from: `Size > 0, Share is Rent / Size`.

evaluated(Term, _, Value) :-
    \+ operation(Term),
    !,
    lifted(Term, Value).
evaluated(Term, Scope, value(State, Expression, Reads, Offsets)) :-
    Term =.. [Function|Arguments],
    operands(Arguments, Scope, Values, States, Expressions),
    origins(Values, Reads, Offsets),
    Written =.. [Function|Expressions],
    applied(Function, States, Written, Scope, State),
    (   Reads == [],
        State = known(Constant)
    ->  Expression = Constant
    ;   Expression = Written
    ).

operation(Term) :-
    compound(Term),
    Term \= value(_, _, _, _),
    Term \= date(_, _, _).

operands([], _, [], [], []).
operands([Term|Terms], Scope, [Value|Values], [State|States], [Expression|Expressions]) :-
    evaluated(Term, Scope, Value),
    Value = value(State, Expression, _, _),
    operands(Terms, Scope, Values, States, Expressions).

applied(_, States, _, _, undetermined(Step)) :-
    memberchk(undetermined(Step), States),
    !.
applied(Function, States, _, Scope, State) :-
    maplist(constant, States, Constants),
    !,
    (   catch(computed(Function, Constants, Result), error(_, _), fail)
    ->  refuse_huge(Result),
        State = known(Result)
    ;   undetermined("the rule's calculation has no result for these values", [], Scope, Step),
        State = undetermined(Step)
    ).
applied(Function, States, _, _, State) :-
    linear(Function, States, Subject, ScaleExpression, ShiftExpression),
    catch(( Scale is ScaleExpression, Shift is ShiftExpression ), error(_, _), fail),
    Scale =\= 0,
    !,
    refuse_huge(Scale),
    refuse_huge(Shift),
    State = open(Subject, Scale, Shift).
applied(Function, States, Written, _, open(subject(Written, Nature), 1, 0)) :-
    (   nature(Function, States, Nature)
    ->  true
    ;   Nature = any
    ).

constant(known(Constant), Constant).

computed(elapsed, [From, To, Unit], Count) :-
    !,
    nesy:elapsed(From, To, Unit, Count).
computed(date_plus, [Date, Count, Unit], Later) :-
    !,
    integer(Count),
    nesy:date_plus(Date, Count, Unit, Later),
    nesy:is_date(Later).
computed(Function, Numbers, Result) :-
    \+ ( member(Number, Numbers), \+ rational(Number) ),
    Expression =.. [Function|Numbers],
    Result is Expression.

% One multiplication of huge numbers is one inference, so the limit on inferences misses it.
refuse_huge(Result) :-
    (   rational(Result, Numerator, Denominator),
        msb(abs(Numerator) + Denominator) > 1000
    ->  throw(fault("a rule computes a number of more than 300 digits", []))
    ;   true
    ).

linear(+, [open(X, A, B), known(C)], X, A, B + C).
linear(+, [known(C), open(X, A, B)], X, A, B + C).
linear(+, [open(X, A, B), open(X, C, D)], X, A + C, B + D).
linear(-, [open(X, A, B)], X, -A, -B).
linear(-, [open(X, A, B), known(C)], X, A, B - C).
linear(-, [known(C), open(X, A, B)], X, -A, C - B).
linear(-, [open(X, A, B), open(X, C, D)], X, A - C, B - D).
linear(*, [open(X, A, B), known(C)], X, A * C, B * C).
linear(*, [known(C), open(X, A, B)], X, A * C, B * C).
linear(rdiv, [open(X, A, B), known(C)], X, A rdiv C, B rdiv C).

nature(elapsed, [open(From, 1, 0), known(To), known(Unit)], since(From, To, Unit)).
nature(elapsed, [known(From), open(To, 1, 0), known(Unit)], until(From, To, Unit)).
nature(date_plus, [open(Date, 1, 0), known(Count), known(Unit)], shifted(Date, Count, Unit)) :-
    integer(Count).
