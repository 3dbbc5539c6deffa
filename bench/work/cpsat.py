"""CP-SAT on one worker, as a peer. Reports the cost and the solver's own time on descriptor 3.

    python cpsat.py KIND DATA.json LINEARIZATION SECONDS
"""
import json
import os
import sys

from ortools.sat.python import cp_model


def job_shop(model, jobs):
    horizon = sum(length for job in jobs for _, length in job)
    makespan = model.NewIntVar(0, horizon, "")
    machines = {}
    for job in jobs:
        ready = 0
        for machine, length in job:
            start = model.NewIntVar(0, horizon, "")
            machines.setdefault(machine, []).append(model.NewFixedSizeIntervalVar(start, length, ""))
            model.Add(start >= ready)
            ready = start + length
        model.Add(makespan >= ready)
    for intervals in machines.values():
        model.AddNoOverlap(intervals)
    model.Minimize(makespan)


def project(model, data):
    jobs = data["jobs"]
    horizon = sum(job["days"] for job in jobs.values())
    makespan = model.NewIntVar(0, horizon, "")
    starts = {name: model.NewIntVar(0, horizon, "") for name in jobs}
    for name, job in jobs.items():
        model.Add(makespan >= starts[name] + job["days"])
        for other in job["after"]:
            model.Add(starts[name] >= starts[other] + jobs[other]["days"])
    intervals = [model.NewFixedSizeIntervalVar(starts[name], job["days"], "") for name, job in jobs.items()]
    for trade, workers in data["crew"].items():
        model.AddCumulative(intervals, [job["needs"][trade] for job in jobs.values()], workers)
    model.Minimize(makespan)


def roster(model, data):
    """Shift 0 is off, and 1 to 3 are early, late and night."""
    days = range(data["D"])
    rows = [[[model.NewBoolVar("") for _ in range(4)] for _ in days] for _ in range(data["N"])]
    for day in days:
        for shift, least in enumerate(data["cover"][day], 1):
            model.AddLinearConstraint(sum(row[day][shift] for row in rows), least, least + 1)
    loads = []
    for row in rows:
        off = [cell[0] for cell in row]
        for day in days:
            model.AddExactlyOne(row[day])
            if day > 0:
                model.AddImplication(row[day - 1][3], row[day][1].Not())
            if day + 6 <= len(days):
                model.AddBoolOr(off[day : day + 6])
            if 0 < day < len(days) - 1:
                model.AddBoolOr([off[day], off[day - 1].Not(), off[day + 1].Not()])
        for saturday in days[5::7]:
            model.Add(off[saturday] == off[saturday + 1])
        model.Add(sum(1 - off[saturday] for saturday in days[5::7]) <= 2)
        model.Add(sum(cell[3] for cell in row) <= 5)
        loads.append(model.NewIntVar(14, 18, ""))
        model.Add(loads[-1] == len(days) - sum(off))
    most, least = model.NewIntVar(14, 18, ""), model.NewIntVar(14, 18, "")
    model.AddMaxEquality(most, loads)
    model.AddMinEquality(least, loads)
    missed = sum(wish["w"] * (1 - rows[wish["p"]][wish["d"]][wish["s"]]) for wish in data["requests"])
    model.Minimize(missed + 10 * (most - least))


kind, path, linearization, seconds = sys.argv[1:]
stated = cp_model.CpModel()
with open(path) as file:
    {"jobShop": job_shop, "project": project, "roster": roster}[kind](stated, json.load(file))
solver = cp_model.CpSolver()
solver.parameters.num_search_workers = 1
solver.parameters.linearization_level = int(linearization)
solver.parameters.max_time_in_seconds = float(seconds)
is_proved = solver.Solve(stated) == cp_model.OPTIMAL
figures = {"ms": 1000 * solver.WallTime(), "complete": is_proved, "cost": round(solver.ObjectiveValue())}
os.write(3, json.dumps(figures).encode())
