"""Lists the paths from a graph's first vertex to its last, and reports the time on descriptor 3."""
import json
import os
import sys
import time

import rustworkx

graph = rustworkx.PyGraph()
graph.extend_from_edge_list([tuple(edge) for edge in json.loads(sys.argv[1])])
start = time.perf_counter()
found = rustworkx.all_simple_paths(graph, 0, len(graph) - 1)
os.write(3, json.dumps({"ms": 1000 * (time.perf_counter() - start)}).encode())
print(len(found))
