"""Prints each public name of the Python package, with its keywords or its members."""

import inspect

import npcsim

for name in npcsim.__all__:
    thing = getattr(npcsim, name)
    members = [one for one in dir(thing) if one[0] != "_" and not hasattr(Warning, one)]
    if inspect.isfunction(thing):
        print(name, *inspect.signature(thing).parameters)
    else:
        print(name, *(members if inspect.isclass(thing) else []))
