"""The game-state controller that every screen drives, locally and over SSH. No Textual here.

Start reading at `game_controller`. From a screen inwards:

    lobby            finds a person a table, with the help of `saved_tables`
    session          one person's connection to that table
    members          who is there, as a `solo_table` or a `shared_table`, and their `chat`
    game_controller  takes a move through the rules, `saving` and the listeners
    turns            whose move it is: a `decision` for each, with a `clock` or a `bot_move`
    state            the seats, the purses and the round

An `arranged_table` plays given positions against given opponents, and pays and saves nothing.
A `lesson_session` takes one through a `lesson`.
"""
