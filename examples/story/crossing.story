VAR fathoms = 12

#CROSSING
    SCENE background = deck in fog
    SCENE music = engine
    > The town goes out behind you, one window at a time.
    CALL SOUNDING
    Pilot: We have an hour. Some people talk.
    GOTO DECK

#DECK
    // When no option is left, play goes on below the menu.
    DECISION
        - Open the letter, LETTER ONCE
        - Ask how he steers without the light, STEERING ONCE
        - Tell him who you are, CONFESS ONCE IF trust >= 2
        - Just watch the fog, REEF IF visits(DECK) <= 2
    > There is nothing left to say, and the fog says it.
    GOTO REEF

#LETTER
    > The gum gave up years ago. It is your father's hand, from the winter when it still obeyed him.
    > "Ilse. It was my watch and I slept. You told them it was yours. I let you."
    > That is all. He had used a whole sheet.
    SET read_letter = true
    CALL SOUNDING
    GOTO DECK

#STEERING
    Pilot: Eighteen minutes north, then I listen for the seals.
    {name}: And if the seals are out?
    Pilot: ...
    {name}: I see.
    Pilot: ...
    Pilot: They're very regular, seals.
    CALL SOUNDING
    GOTO DECK

#CONFESS
    {name}: My father was Anders Holm. He was second keeper when the Petrel went down.
    Pilot: I know. You stand like him.
    Pilot: My brother was her cook.
    WAIT
    Pilot: He couldn't cook, either. Hold this rope.
    SET trust += 2
    GOTO DECK

// Called from several places: play returns to the line after the CALL.
#SOUNDING
    DO sound(lead line)
    SET fathoms -= random(1, 3)
    Pilot: {fathoms} fathoms.
    IF fathoms < 7
        > He says it the way a doctor says "hm".
    END IF

#REEF
    SCENE music =
    > The engine stops. Somewhere ahead, water is breaking on something that does not mind.
    Pilot: No seals.
    DECISION
        - Ring the bell, RING IF has_bell
        - Shout for Ilse, SHOUT
        - Keep quiet and let him listen, LISTEN

#RING
    DO sound(hand bell)
    > You ring it as though the whole sea were late for class.
    DELAY 2
    > Far off to the left, somebody beats a saucepan.
    Pilot: That's the landing. We were going the other way.
    SET trust += 1
    GOTO LANDING

#SHOUT
    {name}: Ilse! Ilse Varn!
    > The name comes back off the cliff much sooner than either of you would like.
    GOTO SCRAPE

#LISTEN
    > He shuts his eyes and turns his head slowly, like a man choosing a melon.
    GOTO SCRAPE IF trust < 3
    Pilot: Hear that? Shingle. Take the other oar.
    GOTO LANDING

#SCRAPE
    DO shake(2)
    > The reef takes a long, thoughtful strip off the hull.
    IF has_oil AND random(1, 2) = 1
        SET has_oil = false
        DO take(lamp oil)
        > Your can of oil slides the length of the deck, pauses, and leaves.
    END IF
    Pilot: Found it.
    GOTO LANDING
