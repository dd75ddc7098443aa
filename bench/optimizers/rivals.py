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


def post(url, route, body):
    with urllib.request.urlopen(url + route, json.dumps(body).encode()) as reply:
        return json.load(reply)


def run_gepa(url, seed, minibatch):
    setting = post(url, "/setting", {})

    class Adapter:
        propose_new_texts = None

        def evaluate(self, batch, candidate, capture_traces=False):
            runs = [{**task, **post(url, "/rollout", {"skill": candidate["skill"], "id": task["id"]})} for task in batch]
            return gepa.EvaluationBatch([run["output"] for run in runs], [run["score"] for run in runs], runs)

        def make_reflective_dataset(self, candidate, batch, components):
            rows = [{"Inputs": run["prompt"], "Generated Outputs": run["output"], "Feedback": run["feedback"]} for run in batch.trajectories]
            return {"skill": rows}

    class Recorder:
        def on_valset_evaluated(self, event):
            if event["is_best_program"]:
                post(url, "/checkpoint", event["candidate"])

    def reflect(prompt):
        messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
        return post(url, "/v1/chat/completions", {"messages": messages})["choices"][0]["message"]["content"]

    gepa.optimize(
        {"skill": setting["skill"]}, setting["train"], setting["validation"], adapter=Adapter(), reflection_lm=reflect,
        reflection_minibatch_size=minibatch, max_metric_calls=setting["budget"], seed=seed, callbacks=[Recorder()],
    )


class BudgetSpent(BaseException):
    pass


def run_skillopt(url, seed, batch):
    # The PyPI package ships without its prompts. Their names stand in, which only lowers its token count.
    skillopt.prompts.load_prompt = lambda name, env=None: name
    from skillopt.engine.trainer import ReflACTTrainer
    from skillopt.envs.base import EnvAdapter

    setting = post(url, "/setting", {})

    class Adapter(EnvAdapter):
        analyst_workers, failure_only, minibatch_size, edit_budget = 1, True, 8, 4

        def get_task_types(self):
            return ["job"]

        def build_train_env(self, batch_size, seed, **_):
            return random.Random(seed).sample(setting["train"], batch_size)

        def build_eval_env(self, env_num, split, seed, **_):
            return setting["validation"]

        def rollout(self, env_manager, skill_content, out_dir, **_):
            with contextlib.suppress(FileNotFoundError), open(f"{root}/best_skill.md") as best:
                post(url, "/checkpoint", {"skill": best.read()})
            if post(url, "/setting", {})["rollouts"] >= setting["budget"]:
                raise BudgetSpent
            results = []
            for task in env_manager:
                run = post(url, "/rollout", {"skill": skill_content, "id": task["id"]})
                turns = [("user", task["prompt"]), ("assistant", run["output"]), ("system", run["feedback"])]
                os.makedirs(f"{out_dir}/predictions/{task['id']}", exist_ok=True)
                with open(f"{out_dir}/predictions/{task['id']}/conversation.json", "w") as file:
                    json.dump([{"role": role, "content": content} for role, content in turns], file)
                results.append({"id": task["id"], "hard": int(run["score"] == 1), "soft": run["score"], "task_type": "job"})
            return results

    with tempfile.TemporaryDirectory() as root:
        with open(f"{root}/start.md", "w") as file:
            file.write(setting["skill"])
        config = dict(
            env="arena", out_root=root, skill_init=f"{root}/start.md", seed=seed, optimizer_model="m", target_model="m",
            azure_openai_endpoint=f"{url}/v1", azure_openai_api_key="none", azure_openai_auth_mode="openai_compatible",
            num_epochs=setting["budget"] // 16, train_size=16, batch_size=batch, accumulation=1, minibatch_size=8,
            merge_batch_size=8, analyst_workers=1, failure_only=True, edit_budget=4, min_edit_budget=2, lr_scheduler="cosine",
            use_gate=True, gate_metric="soft", sel_env_num=10, test_env_num=0, eval_test=False,
            use_slow_update=False, use_meta_skill=False,
        )
        with contextlib.suppress(BudgetSpent):
            ReflACTTrainer(config, Adapter()).train()


for line in sys.stdin:
    job = json.loads(line)
    with contextlib.redirect_stdout(io.StringIO()):
        {"gepa": run_gepa, "skillopt": run_skillopt}[job.pop("method")](**job)
    print("done", flush=True)
