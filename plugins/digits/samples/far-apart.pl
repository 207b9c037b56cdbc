% Two groups of lit edges, a million units apart.
:- dynamic luz/4.

% A 2 on its side.
luz(0,0,0,1). luz(0,1,1,1). luz(1,1,1,0). luz(1,0,2,0). luz(2,0,2,1).

/* A 4. Its long side is one fact. */
luz(1000001,-5, 1000001,-3).
luz(1000000,-4, 1000001,-4).
luz(1000000,-4, 1000000,-3).
