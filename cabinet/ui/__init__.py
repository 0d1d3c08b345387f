"""The picture and the sound: `screens` are built from `widgets`, which are built on the `engine`.

A scene becomes a picture in two steps. `stage.compose` has a screen list its sprites and touch
targets in a `Frame`, which is pure and needs no pygame; a `Display` then draws that list.
"""
