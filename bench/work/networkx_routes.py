"""Prints the cheapest routes between two airports, a line each."""
import csv
import itertools
import sys

import networkx

file, source, target, wanted = sys.argv[1:]
graph = networkx.DiGraph()
with open(file) as rows:
    for row in csv.DictReader(rows):
        graph.add_edge(row["origin"], row["destination"], weight=int(row["count"]))
for route in itertools.islice(networkx.shortest_simple_paths(graph, source, target, "weight"), int(wanted)):
    print(networkx.path_weight(graph, route, "weight"), *route)
