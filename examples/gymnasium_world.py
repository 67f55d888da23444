"""Plays a Gymnasium environment with discrete states and actions as an Oakling world.

    oakling train lake.oakling --world-command "python examples/gymnasium_world.py FrozenLake-v1"

Arguments after the environment's name, such as is_slippery=false, go to gymnasium.make.
"""

import json
import sys

import gymnasium

ACTION_NAMES = {
    "FrozenLake": ["left", "down", "right", "up"],
    "CliffWalking": ["up", "right", "down", "left"],
    "Taxi": ["south", "north", "east", "west", "pick_up", "drop_off"],
}
TAXI_STOPS = ["red", "green", "yellow", "blue", "taxi"]


def option(text):
    name, value = text.split("=", 1)
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


env = gymnasium.make(sys.argv[1], **dict(map(option, sys.argv[2:])))
family = next((name for name in ACTION_NAMES if env.spec.name.startswith(name)), None)
actions = ACTION_NAMES.get(family) or [f"action_{index}" for index in range(env.action_space.n)]


def facts(state):
    if family == "Taxi":
        row, column, passenger, destination = env.unwrapped.decode(state)
        return [f"taxi({row},{column})", f"at(passenger,{TAXI_STOPS[passenger]})", f"bound_for({TAXI_STOPS[destination]})"]
    if family == "FrozenLake":
        return ["cell(%d,%d)" % divmod(state, env.unwrapped.ncol)]
    if isinstance(state, tuple):
        return [f"part_{index}({part})" for index, part in enumerate(state)]
    return [f"state({state})"]


for line in sys.stdin:
    request = json.loads(line)
    if request.get("reset"):
        state, _ = env.reset(seed=request["seed"])
        reward, ended, out_of_time = 0, False, False
    else:
        state, reward, ended, out_of_time, _ = env.step(actions.index(request["act"]))
    # CliffWalking pays nothing for arriving, and arriving is the only way that it ends.
    arrived = ended and (reward > 0 or family == "CliffWalking")
    reply = {
        "facts": facts(state),
        "actions": [] if ended else actions,
        "needs": {"goal": 0 if arrived else 1},
        "satisfied": ["goal"] if arrived else [],
        "done": bool(ended or out_of_time),
        "cost": max(0.0, -float(reward)),
        "reward": float(reward),
    }
    print(json.dumps(reply), flush=True)
