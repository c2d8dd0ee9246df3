:- module(nesy_reader,
          [ read_items/2,               % +Text, -Items
            outline/2,                  % +Items, -Outline
            span/2,                     % +Layout, -Span
            argument_layouts/2          % +Layout, -Layouts
          ]).
:- use_module(library(apply), [maplist/3]).

/** <module> Read a module as data

Nothing that is read is expanded, loaded or called. Places are offsets in characters, and a
span is From-To.
*/

%!  read_items(+Text, -Items) is det.
%
%   Items has item(Term, Layout, VariableNames, Comments) for each term, unreadable(Span, At,
%   Cause) for each stretch that is not one, and last end(Offset, Comments).

read_items(Text, Items) :-
    setup_call_cleanup(open_string(Text, In), items(In, Text, Items), close(In)).

items(In, Text, [Item|Items]) :-
    character_count(In, From),
    catch(item(In, Text, Item), error(Cause, Where), unreadable(In, From, Cause, Where, Item)),
    (   Item = end(_, _)
    ->  Items = []
    ;   items(In, Text, Items)
    ).

item(In, Text, Item) :-
    % Asking for the quasi quotations keeps their parsers from running.
    read_term(In, Term, [ subterm_positions(Layout), variable_names(Names), comments(Positioned),
                          quasi_quotations(Quotations), module(system) ]),
    maplist(comment, Positioned, Comments),
    arg(1, Layout, From),
    (   Quotations \== []
    ->  throw(error(syntax_error(quasi_quotations_are_not_allowed), stream(In, _, _, From)))
    ;   Term == end_of_file,
        \+ ( From >= 0, sub_string(Text, From, _, _, "end_of_file") ),
        at_end_of_stream(In)
    ->  string_length(Text, End),
        Item = end(End, Comments)
    ;   Item = item(Term, Layout, Names, Comments)
    ).

comment(Position-Text, [Offset, Text]) :-
    stream_position_data(char_count, Position, Offset).

unreadable(In, From, Error, Where, unreadable(From-To, At, Cause)) :-
    character_count(In, To),
    (   Error = syntax_error(Cause)
    ->  true
    ;   Cause = too_deep_or_too_large
    ),
    (   subsumes_term(stream(_, _, _, _), Where)
    ->  arg(4, Where, At)
    ;   At = To
    ).

%!  outline(+Items, -Outline) is det.
%
%   Outline has [Kind, From, To, Comments] for each item. Kind is `cited` for what needs a
%   citation, and `passes` for a directive that hands its citations on to what follows it.

outline(Items, Outline) :-
    maplist(entry, Items, Outline).

entry(unreadable(From-To, _, _), [unreadable, From, To, []]).
entry(end(End, Comments), [end, End, End, Comments]).
entry(item(Term, Layout, _, Comments), [Kind, From, To, Comments]) :-
    span(Layout, From-To),
    (   subsumes_term((:- _), Term),
        \+ subsumes_term((:- dynamic_fact(_, _, _)), Term)
    ->  Kind = passes
    ;   Kind = cited
    ).

%!  span(+Layout, -Span) is det.

span(Layout, From-To) :-
    arg(1, Layout, From),
    arg(2, Layout, To).

%!  argument_layouts(+Layout, -Layouts) is semidet.

argument_layouts(parentheses_term_position(_, _, Inner), Layouts) :-
    argument_layouts(Inner, Layouts).
argument_layouts(term_position(_, _, _, _, Layouts), Layouts).
