"""CP-SAT on one worker, as a peer. Reports the cost and the solver's own time on descriptor 3.

    python cpsat.py KIND DATA.json MODE SECONDS

The mode is a level of linearization, or "interleave" for all its searches in turn on the one worker.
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


def shifts(model, data):
    """Shift 0 is off, and 1 to 3 are early, late and night."""
    days, staff = range(data["days"]), data["staff"]
    rows = [[[model.NewBoolVar("") for _ in range(4)] for _ in days] for _ in staff]
    for day in days:
        for shift in (1, 2, 3):
            model.Add(sum(row[day][shift] for row in rows) >= data["need"][day][shift])
            for skill, least in enumerate(data["skillNeed"][shift]):
                model.Add(sum(row[day][shift] for row, own in zip(rows, staff) if own["skills"][skill]) >= least)
    for row, own in zip(rows, staff):
        off = [cell[0] for cell in row]
        model.AddLinearConstraint(len(days) - sum(off), *own["shifts"])
        for day in days:
            model.AddExactlyOne(row[day])
            model.AddBoolOr([off[day]] + [off[other].Not() for other in (day - 1, day + 1) if other in days])
            if day >= 5:
                model.AddBoolOr(off[day - 5 : day + 1])
            if day >= 3:
                model.AddBoolOr([cell[3].Not() for cell in row[day - 3 : day + 1]])
            for first, second in ((2, 1), (3, 1), (3, 2)) if day > 0 else ():
                model.AddImplication(row[day - 1][first], row[day][second].Not())
        for day in own["leave"]:
            model.Add(off[day] == 1)

    def spread(loads):
        most, least = model.NewIntVar(0, len(days), ""), model.NewIntVar(0, len(days), "")
        model.AddMaxEquality(most, loads)
        model.AddMinEquality(least, loads)
        return most - least

    broken = sum(wish["price"] * (1 - rows[wish["person"]][wish["day"]][wish["shift"]]) for wish in data["wishes"])
    nights = spread([sum(cell[3] for cell in row) for row in rows])
    model.Minimize(100 * broken + nights + spread([sum(1 - row[day][0] for day in days if day % 7 >= 5) for row in rows]))


def nurses(model, data):
    """The model of nurses.js."""
    days, minutes = data["days"], data["minutes"]
    rows = [[[model.NewBoolVar("") for _ in minutes] for _ in range(days)] for _ in data["staff"]]
    for row, own in zip(rows, data["staff"]):
        most_minutes, least_minutes, longest_run, shortest_run, shortest_rest, most_weekends = own["limits"]
        off = [cell[0] for cell in row]
        works = [each.Not() for each in off]
        for shift, most in own["mostShifts"]:
            model.Add(sum(cell[shift] for cell in row) <= most)
        worked = sum(length * cell[shift] for cell in row for shift, length in enumerate(minutes))
        model.AddLinearConstraint(worked, least_minutes, most_minutes)
        for day in range(days):
            model.AddExactlyOne(row[day])
            if day >= longest_run:
                model.AddBoolOr(off[day - longest_run : day + 1])
            for flags, shortest in ((works, shortest_run), (off, shortest_rest)) if day > 0 else ():
                for later in flags[day + 1 : day + shortest]:
                    model.AddBoolOr([flags[day].Not(), flags[day - 1], later])
            for first, second in data["banned"] if day > 0 else ():
                model.AddImplication(row[day - 1][first], row[day][second].Not())
        weekends = [model.NewBoolVar("") for _ in range(days // 7)]
        for week, weekend in enumerate(weekends):
            for each in works[7 * week + 5 : 7 * week + 7]:
                model.AddImplication(each, weekend)
        model.Add(sum(weekends) <= most_weekends)
        for day in own["daysOff"]:
            model.Add(off[day] == 1)
    prices = [price * (1 - rows[nurse][day][shift]) for nurse, day, shift, price in data["wanted"]]
    prices += [price * rows[nurse][day][shift] for nurse, day, shift, price in data["unwanted"]]
    for day, shift, needed, under_price, over_price in data["cover"]:
        under, over = model.NewIntVar(0, needed, ""), model.NewIntVar(0, len(rows), "")
        model.Add(sum(row[day][shift] for row in rows) + under - over == needed)
        prices += [under_price * under, over_price * over]
    model.Minimize(sum(prices))


kind, path, mode, seconds = sys.argv[1:]
stated = cp_model.CpModel()
with open(path) as file:
    {"jobShop": job_shop, "project": project, "roster": roster, "shifts": shifts, "nurses": nurses}[kind](stated, json.load(file))
solver = cp_model.CpSolver()
solver.parameters.num_search_workers = 1
if mode == "interleave":
    solver.parameters.interleave_search = True
else:
    solver.parameters.linearization_level = int(mode)
solver.parameters.max_time_in_seconds = float(seconds)
is_proved = solver.Solve(stated) == cp_model.OPTIMAL
figures = {"ms": 1000 * solver.WallTime(), "complete": is_proved, "cost": round(solver.ObjectiveValue())}
os.write(3, json.dumps(figures).encode())
