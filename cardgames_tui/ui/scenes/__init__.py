"""Each game's table: what it shows and which keys it takes. One module per `Game.module`.

A scene draws frames and offers actions. It doesn't know whether they come from a live table or a
replay, and the same description feeds the felt and the discreet view.
"""
