"""Run one notebook against a master, and score it. Nothing here knows of a course folder.

Marks are decided where no student's code runs. Each run has two processes, isolated from each other:

    sandbox    starts both, carries their messages, and takes outcomes from the examiner alone
    isolation  cuts each off from the other, and from the rest of the computer
    examiner   runs the master's tests and solutions
    variables  says which of a test's names are the student's
    student    runs the student's cells, and is believed in nothing
    link       the requests that each makes of the other
    wire       plain data, which is copied across
    remote     stands in for anything else, which stays where it is
"""
