// Uses every statement. Tests hold an image and a save of it, so it must not change.
VAR coins = 3 FORMERLY gold
VAR wet = false
VAR who = "Mara"

#START
    FORMERLY QUAY
    SCENE sky = fog
    {who}: I have {coins} coins.
    SET coins += random(1, 6) * 2 % 5
    SET who = "Ms Vane"
    IF wet AND who != "Mara"
        > Rain: {wet}.
    ELSE IF visits(START) > 1 OR NOT visited(STAMP)
        DELAY 0.5
    ELSE
        WAIT
    END IF
    CALL STAMP IF coins > -1
    DECISION
        - Swim, SWIM ONCE
        - Pay {coins}, START IF coins / 2 >= 1
        - Leave, OVER

#STAMP
    DO thud(2, {who})
    Pilot: ...
    Pilot: ...
    RETURN

#SWIM
    SET wet = true
    SCENE sky =
    GOTO START

#OVER
    > Fin, конец, 終.
    END
====
// everything.story after a patch.
VAR coins = 3 FORMERLY gold
VAR wet = false
VAR who = "Mara"

#START
    FORMERLY QUAY
    SCENE sky = fog
    {who}: I have {coins} coins.
    SET coins += random(1, 6) * 2 % 5
    SET who = "Ms Vane"
    IF wet AND who != "Mara"
        > Rain: {wet}.
    ELSE IF visits(START) > 1 OR NOT visited(SEAL)
        DELAY 0.5
    ELSE
        WAIT
    END IF
    CALL SEAL IF coins > -1
    DECISION
        - Swim, SWIM ONCE
        - Pay {coins}, START IF coins / 2 >= 1
        - Leave, OVER

#SEAL
    > A drawer opens.
    DO thud(2, {who})
    Pilot: ...
    Pilot: ...
    RETURN

#SWIM
    SET wet = true
    SCENE sky =
    GOTO START

#OVER
    > Fin, конец, 終.
    END
