"""For the builder: is each part there and working, and how quick is this machine?"""
