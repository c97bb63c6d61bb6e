VAR has_oil = false
VAR lit = false

#START
    > The lamp went out at dusk, and the herring boats are still at sea.
    Keeper: My knees will not take those stairs tonight. It has to be you.
    GOTO HALL

#HALL
    DECISION
        - Search the cellar, CELLAR ONCE
        - Ask what went wrong, ASK ONCE
        - Climb to the lamp, LAMP

#CELLAR
    > Behind the crab pots stands one can of oil, half full.
    SET has_oil = true
    GOTO HALL

#ASK
    Wren: Forty years, and it never once went dark. Why now?
    Keeper: For forty years I carried the oil up. Tonight I got as far as the cellar.
    GOTO HALL

#LAMP
    > A hundred and twelve steps. At the top, the wick is dry.
    IF NOT has_oil
        Wren: No oil. A hundred and twelve steps down, then.
        GOTO HALL
    END IF
    > You fill the lamp and strike the last match.
    SET lit = true
    > The beam swings out. Far off, one horn answers, and then six more.
    Keeper: Seven. That is all of them. The job is yours, if you want it.
    END
