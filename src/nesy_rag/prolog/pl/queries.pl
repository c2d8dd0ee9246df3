:- module(nesy_queries,
          [ read_query/2                % +Text, -Query
          ]).
:- use_module(reader).

/** <module> Read a query, which may name claims and nothing else
*/

%!  read_query(+Text, -Query) is det.
%
%   Query is query(Canonical, Claims), or `null` unless Text is claims joined by `,`, `;` and `\+`.

read_query(Text, query(Canonical, Claims)) :-
    string_concat(Text, "\n.", Closed),
    (   read_items(Closed, [item(Term, _, _, _), end(_, _)])
    ;   read_items(Text, [item(Term, _, _, _), end(_, _)])
    ),
    ground(Term),
    claims(Term, Claims, []),
    !,
    format(string(Canonical), "~k", [Term]).
read_query(_, null).

claims((A, B)) --> claims(A), claims(B).
claims((A ; B)) --> claims(A), claims(B).
claims(\+ A) --> claims(A).
claims(Module:Claim) -->
    { atom(Module),
      atom(Claim),
      format(string(Id), "~w:~w", [Module, Claim])
    },
    [Id].
