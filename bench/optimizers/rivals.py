"""Runs GEPA or SkillOpt against an arena, once for each line of JSON on standard input."""

import contextlib
import io
import json
import os
import random
import sys
import tempfile
import urllib.request

import gepa
import skillopt.prompts
from gepa.strategies.instruction_proposal import InstructionProposalSignature


class BudgetSpent(BaseException):
    pass


class Job:
    def __init__(self, url, seed, skill, pool, budget):
        self.url, self.seed, self.skill, self.pool, self.budget = url, seed, skill, pool, budget

    def post(self, route, body):
        with urllib.request.urlopen(self.url + route, json.dumps(body).encode()) as reply:
            return json.load(reply)

    def attempts(self, skill, ids):
        runs = self.post("/attempts", {"skill": skill, "ids": ids})
        if runs is None:
            raise BudgetSpent
        return runs

    def split(self, validation, shared):
        """The training and validation tasks. If shared, the validation tasks are trained on too."""
        return self.pool if shared else self.pool[validation:], self.pool[:validation]


class TasksById:
    """GEPA's cache knows a task by its place in a plain list, and so would mix up training and validation tasks."""

    def __init__(self, ids):
        self.ids = ids

    def all_ids(self):
        return list(self.ids)

    def fetch(self, ids):
        return list(ids)

    def __len__(self):
        return len(self.ids)


def run_gepa(job, minibatch, validation, selection, shared=False, merge=False, words=None):
    class Adapter:
        propose_new_texts = None

        def evaluate(self, batch, candidate, capture_traces=False):
            runs = job.attempts(candidate["skill"], batch)
            return gepa.EvaluationBatch([run["output"] for run in runs], [run["score"] for run in runs], runs)

        def make_reflective_dataset(self, candidate, batch, components):
            rows = [{"Inputs": run["prompt"], "Generated Outputs": run["output"], "Feedback": run["feedback"]} for run in batch.trajectories]
            return {"skill": rows}

    class Recorder:
        def on_valset_evaluated(self, event):
            if event["is_best_program"]:
                job.post("/checkpoint", event["candidate"])

    def reflect(prompt):
        messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
        return job.post("/v1/chat/completions", {"messages": messages})["choices"][0]["message"]["content"]

    # Given no length, a small model may write until it is cut off.
    template = InstructionProposalSignature.default_prompt_template
    if words:
        template += f" Keep them under {words} words, and stop after the block."

    train, held = job.split(validation, shared)
    gepa.optimize(
        {"skill": job.skill}, TasksById(train), TasksById(held), adapter=Adapter(), reflection_lm=reflect,
        reflection_minibatch_size=minibatch, candidate_selection_strategy=selection, use_merge=merge,
        reflection_prompt_template=template, cache_evaluation=True, max_metric_calls=job.budget,
        seed=job.seed, callbacks=[Recorder()],
    )


def run_skillopt(job, batch, edits, validation, shared=False, failure_only=False):
    # The PyPI package ships without its prompts. Their names stand in, which only lowers its token count.
    skillopt.prompts.load_prompt = lambda name, env=None: name
    from skillopt.engine.trainer import ReflACTTrainer
    from skillopt.envs.base import EnvAdapter

    train, held = job.split(validation, shared)

    def record_best():
        with contextlib.suppress(FileNotFoundError), open(f"{root}/best_skill.md") as best:
            job.post("/checkpoint", {"skill": best.read()})

    class Adapter(EnvAdapter):
        def __init__(self):
            self.analyst_workers, self.failure_only, self.minibatch_size, self.edit_budget = 1, failure_only, batch, edits

        def get_task_types(self):
            return ["job"]

        def build_train_env(self, batch_size, seed, **_):
            return random.Random(seed).sample(train, batch_size)

        def build_eval_env(self, env_num, split, seed, **_):
            return held

        def rollout(self, env_manager, skill_content, out_dir, **_):
            record_best()
            runs = job.attempts(skill_content, env_manager)
            for run in runs:
                turns = [("user", run["prompt"]), ("assistant", run["output"]), ("system", run["feedback"])]
                os.makedirs(f"{out_dir}/predictions/{run['id']}", exist_ok=True)
                with open(f"{out_dir}/predictions/{run['id']}/conversation.json", "w") as file:
                    json.dump([{"role": role, "content": content} for role, content in turns], file)
            return [{"id": run["id"], "hard": int(run["score"] == 1), "soft": run["score"], "task_type": "job"} for run in runs]

    with tempfile.TemporaryDirectory() as root:
        with open(f"{root}/start.md", "w") as file:
            file.write(job.skill)
        config = dict(
            env="arena", out_root=root, skill_init=f"{root}/start.md", seed=job.seed, optimizer_model="m", target_model="m",
            azure_openai_endpoint=f"{job.url}/v1", azure_openai_api_key="none", azure_openai_auth_mode="openai_compatible",
            num_epochs=job.budget // batch, train_size=batch, batch_size=batch, accumulation=1, minibatch_size=batch,
            merge_batch_size=8, analyst_workers=1, failure_only=failure_only, edit_budget=edits, min_edit_budget=edits // 2,
            lr_scheduler="cosine", use_gate=True, gate_metric="soft", sel_env_num=validation, test_env_num=0, eval_test=False,
            use_slow_update=False, use_meta_skill=False,
        )
        ReflACTTrainer(config, Adapter()).train()
        record_best()


for line in sys.stdin:
    order = json.loads(line)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(BudgetSpent):
        {"gepa": run_gepa, "skillopt": run_skillopt}[order["method"]](Job(**order["job"]), **order["settings"])
    print("done", flush=True)
