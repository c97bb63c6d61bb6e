// The Light on Orne. Play it with: memcard story play orne.story

INCLUDE crossing.story
INCLUDE island.story

VAR name = "Mara"
VAR coins = 7
VAR trust = 0
VAR has_oil = false
VAR has_bell = false
VAR read_letter = false

#START
    SCENE background = quay at dusk
    SCENE music = gulls
    > The last ferry of the year lies against the quay, knocking like someone who wants to be let in.
    > In your coat is a letter for the keeper of the Orne light. It has been there for eleven years.
    SCENE right = Pilot
    {name}: Is this the ferry to Orne?
    Pilot: It leaves at 6:30, fog or no fog.
    {name}: And which will it be?
    Pilot: Fog.
    GOTO QUAY

#QUAY
    IF visits(QUAY) = 1
        > You have {coins} coins and a quarter of an hour.
    ELSE IF visits(QUAY) > 4
        Pilot: The tide won't wait while you shop.
    END IF
    DECISION
        - Ask, politely, about the keeper, ASK_KEEPER ONCE
        - Look in at the chandler's, CHANDLER
        - Help load the mail, MAIL ONCE
        - Buy a ticket (3 coins), TICKET IF coins >= 3
        - Offer to work your passage, WORK

#ASK_KEEPER
    {name}: Does Ilse Varn still keep the light?
    Pilot: She keeps the tower.
    {name}: That isn't what I asked.
    Pilot: No.
    DELAY 1
    Pilot: It's been dark since Sunday. I was going to knock on her door myself.
    SET trust += 1
    GOTO QUAY

#CHANDLER
    SCENE background = chandlery
    SCENE right = Chandler
    > The shop smells of tar, and of a dog that died of old age some time ago.
    GOTO COUNTER

#COUNTER
    Chandler: Well?
    DECISION
        - A can of lamp oil (4 coins), BUY_OIL IF NOT has_oil AND coins >= 4
        - That hand bell (2 coins), BUY_BELL IF NOT has_bell AND coins >= 2
        - Nothing more, thank you, LEAVE_SHOP

#BUY_OIL
    SET coins -= 4
    SET has_oil = true
    DO give(lamp oil)
    Chandler: She used to send for six of those a month. Then three. Then a note, to say thank you.
    GOTO COUNTER

#BUY_BELL
    SET coins -= 2
    SET has_bell = true
    DO give(hand bell)
    Chandler: From the school on Orne. They had the bell left over when they ran out of children.
    GOTO COUNTER

#LEAVE_SHOP
    SCENE background = quay at dusk
    SCENE right = Pilot
    > You step out into the wet. Coins left: {coins}.
    GOTO QUAY

#MAIL
    > There is one sack. It weighs about as much as a sack.
    {name}: Is there anything in it?
    Pilot: The contract says a sack.
    SET coins += 1
    SET trust += 1
    > He gives you a coin for your trouble, and writes it down.
    GOTO QUAY

#TICKET
    SET coins -= 3
    {name}: One way, please.
    Pilot: They all say that.
    GOTO CROSSING

#WORK
    {name}: I can stand lookout.
    Pilot: Can you see through fog?
    {name}: No.
    Pilot: Good. The last one thought he could.
    SET trust += 1
    GOTO CROSSING
