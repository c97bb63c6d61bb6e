#MORE
    > Old.
