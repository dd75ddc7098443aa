import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const repoUrl = "http://github.localhost/acme/skills";

/**
 * As much of GitHub's GraphQL API as `gh pr list` and `gh pr create` use, over a bare repository. gh speaks plain
 * HTTP to github.localhost, and this server is its proxy for every host, so nothing can leave the machine.
 */
export async function githubStandIn(bare) {
  const git = (...args) => execFileSync("git", ["-C", bare, ...args], { encoding: "utf8" }).trim();
  const tipOf = (branch) => git("for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`);
  const pulls = [];

  function open(fields) {
    const { baseRefName = "main", headRefName } = fields;
    const number = pulls.length + 1;
    const headRefOid = tipOf(headRefName);
    const paths = git("diff", "--name-only", "-z", `${baseRefName}...${headRefOid}`)
      .split("\0")
      .filter(Boolean);
    const about = {
      id: `PR_${number}`,
      number,
      url: `${repoUrl}/pull/${number}`,
      state: "OPEN",
      isCrossRepository: false,
    };
    pulls.push({ ...about, baseRefName, headRefOid, paths, ...fields });
    return pulls.at(-1);
  }

  function listed({
    state,
    states = state ?? ["OPEN", "CLOSED", "MERGED"],
    headBranch,
    headRefName = headBranch,
  }) {
    const nodes = pulls
      .filter((pull) => states.includes(pull.state) && (!headRefName || pull.headRefName === headRefName))
      .map(({ id, number, url, state, baseRefName, headRefName, headRefOid, isCrossRepository, paths }) => ({
        ...{ id, number, url, state, baseRefName, headRefName, headRefOid, isCrossRepository },
        files: { nodes: paths.map((path) => ({ path })) },
      }));
    return {
      repository: { pullRequests: { totalCount: nodes.length, nodes, pageInfo: { hasNextPage: false } } },
    };
  }

  const operations = {
    RepositoryInfo: () => ({
      repository: {
        id: "R_1",
        name: "skills",
        owner: { login: "acme" },
        viewerPermission: "ADMIN",
        defaultBranchRef: { name: "main" },
      },
    }),
    PullRequestList: listed,
    PullRequestForBranch: listed,
    PullRequestCreate({ input }) {
      if (!tipOf(input.headRefName)) throw new Error("Head ref must be a branch");
      if (input.body.length > 65_536) throw new Error("Body is too long");
      if (pulls.some(({ state, headRefName }) => state === "OPEN" && headRefName === input.headRefName))
        throw new Error("A pull request already exists");
      const { id, url } = open(input);
      return { createPullRequest: { pullRequest: { id, url } } };
    },
  };

  const github = {
    pulls,
    open,
    /** The name of an operation that is to fail. */
    failing: null,
    close(pull) {
      pull.state = "CLOSED";
    },
    /** Squashes, so that git alone can't tell that the branch is merged. */
    merge(pull) {
      const tree = git("merge-tree", "--write-tree", pull.baseRefName, pull.headRefOid);
      const identity = ["-c", "user.name=GitHub", "-c", "user.email=noreply@github.localhost"];
      const commit = git(...identity, "commit-tree", tree, "-p", pull.baseRefName, "-m", pull.title);
      git("update-ref", `refs/heads/${pull.baseRefName}`, commit);
      pull.state = "MERGED";
    },
  };

  const server = createServer(async (request, response) => {
    let reply;
    try {
      const { query, variables } = JSON.parse(await text(request));
      const name = /(?:query|mutation) (\w+)/.exec(query)?.[1];
      if (variables?.owner && `${variables.owner}/${variables.repo ?? variables.name}` !== "acme/skills")
        throw new Error("Could not resolve to a Repository");
      if (name === github.failing) throw new Error("Something went wrong while executing your query");
      if (!operations[name]) throw new Error(`The stand-in does not know ${name}`);
      reply = { data: operations[name](variables) };
    } catch (error) {
      reply = { errors: [{ message: error.message }] };
    }
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(github, {
    stop: () => server.close().closeAllConnections(),
    env: {
      ...{
        GH_HOST: "github.localhost",
        GH_TOKEN: "dummy-github-token",
        HTTP_PROXY: proxy,
        HTTPS_PROXY: proxy,
      },
      ...{ NO_PROXY: "127.0.0.1", GH_NO_UPDATE_NOTIFIER: "1", GH_TELEMETRY: "false", DO_NOT_TRACK: "1" },
    },
  });
}
