"""PyVRP as a peer on tours with time windows. Reports the cost on descriptor 3.

    python pyvrp_windows.py DEFINITION.json SECONDS
"""
import json
import math
import os
import sys

from pyvrp import Client, Depot, ProblemData, VehicleType, solve
from pyvrp.stop import MaxRuntime
import numpy

SCALE = 1000

with open(sys.argv[1]) as file:
    given = json.load(file)
points = given["points"]
times = [{"tw_early": SCALE * start, "tw_late": SCALE * end} for start, end in given["windows"]]
matrix = numpy.array([[round(SCALE * math.dist(a, b)) for b in points] for a in points])
clients = [
    Client(*points[place], delivery=[given["demands"][place]], service_duration=SCALE * given["service"][place], **times[place])
    for place in range(1, len(points))
]
vehicles = VehicleType(given["vehicles"], [given["capacity"]], **times[0])
result = solve(ProblemData(clients, [Depot(*points[0])], [vehicles], [matrix], [matrix]), MaxRuntime(float(sys.argv[2])), display=False)
os.write(3, json.dumps({"cost": result.cost() / SCALE}).encode())
