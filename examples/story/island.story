VAR lit = false

#LANDING
    SCENE background = tower stairs
    SCENE music = wind
    SCENE right =
    > There are a hundred and twelve steps. On the ninetieth sits an old woman with her foot in a bucket.
    SCENE right = Ilse
    Ilse: If you're from the Board, I'm inspecting this step.
    IF visited(RING)
        > Beside her lie a saucepan and a badly bent spoon.
    END IF
    {name}: How long have you been here?
    Ilse: On Orne, forty years. On the step, since lunch.
    GOTO STAIRS

#STAIRS
    DECISION
        - Ask why the light is out, WHY ONCE
        - Go up and see to the lamp, LAMP ONCE
        - Give her the letter, GIVE
        - Keep the letter, and help her down, KEEP IF visited(WHY)

#WHY
    Ilse: The Board stopped the oil in spring. Ships have instruments now, they said.
    {name}: The ferry hasn't.
    Ilse: The ferry has seals. I bought it myself, for as long as I had things to sell.
    GOTO STAIRS

#LAMP
    SCENE background = lantern room
    > The lens is taller than you are, and there is not a speck on it.
    IF has_oil
        > You fill the tank, trim the wick, and waste four matches.
        DO light(lantern)
        SET lit = true
        > The beam goes out across the fog like an arm across a table.
    ELSE IF trust >= 4
        > There are boots on the stairs. The pilot sets down the ferry's own lamp, and the can that feeds it.
        Pilot: I wasn't going back tonight anyway.
        DO light(lantern)
        SET lit = true
    ELSE
        > The tank is dry. You wind the clockwork all the same, and the dark goes round.
    END IF
    SCENE background = tower stairs
    GOTO STAIRS

#GIVE
    {name}: This is from Anders Holm. I should have brought it sooner.
    > She holds it at arm's length and reads it twice, which does not take long.
    IF read_letter
        {name}: I've read it.
        Ilse: Then you know he had a baby with croup, and hadn't slept for six nights.
        {name}: It doesn't say that.
        Ilse: No. He wouldn't. You were a very loud child.
    ELSE
        {name}: What does it say?
        Ilse: That he's sorry about a shift we swapped.
        > She folds it small and puts it in her cardigan.
    END IF
    GOTO MORNING

#KEEP
    > You get her arm over your shoulders. The letter crackles between you all the way down.
    Ilse: You can tell Anders I never minded.
    {name}: I didn't say who I was.
    Ilse: You stand like him.
    GOTO MORNING

#MORNING
    SCENE background = landing at dawn
    SCENE music = gulls
    SCENE right = Pilot
    > By morning the fog has gone, and the mainland looks near enough to be rude to.
    IF lit
        Pilot: They'll have seen it from the town. There'll be letters to the Board.
        Pilot: I may need a second sack.
    ELSE
        Pilot: I'll bring oil next time. If there's a next time, I'll bring oil.
    END IF
    Pilot: Coming?
    DECISION
        - Go home, HOME
        - Stay the winter, STAY

#HOME
    > You watch the tower until it is a matchstick, and then until it is where a matchstick was.

#STAY
    IF visited(TICKET)
        {name}: I did say one way.
        Pilot: They all say that. You're the first who meant it.
    ELSE
        {name}: Somebody has to carry the bucket.
    END IF
    > There are a hundred and twelve steps. You start to learn them.
