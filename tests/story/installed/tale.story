INCLUDE more.story

#START
    > Hello.
    GOTO MORE
