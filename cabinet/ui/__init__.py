"""The picture and the sound.

A scene becomes a picture in two steps. `stage.compose` has a screen list its sprites and touch
targets in a `Frame`, which is pure and needs no pygame; `display.Display` then draws that list.

    art, svg     pictures declared as data
    frame        the display list, and the stage that screens lay out on
    theme        shared colours and lettering
    motion       easing
    widgets      buttons, glows and numbers
    chrome       the meters, prompt and soft keys under every game
    fanfare      the banners and coins of a win
    tracs_cards  the TRACS deck
    screens/     one module a game, and the pages around the games
"""
