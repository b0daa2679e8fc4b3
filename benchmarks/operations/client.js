// Usage: node client.js ADDRESS < words.json, next to wordkin.proto. Prints each RPC's answer as JSON.
const { readFileSync } = require("node:fs");
const { promisify } = require("node:util");
const grpc = require("@grpc/grpc-js");
const { loadSync } = require("@grpc/proto-loader");

async function main() {
  const { CognateService } = grpc.loadPackageDefinition(loadSync("wordkin.proto")).wordkin.v1;
  const client = new CognateService(process.argv[2], grpc.credentials.createInsecure());
  const call = (rpc, request) => promisify(client[rpc]).call(client, request);
  const { sources, targets, top } = JSON.parse(readFileSync(0, "utf8"));
  const words = { sources: { forms: sources }, targets: { forms: targets } };

  const induced = await call("InduceCorrespondences", { wordList: words, saveAs: "node" });
  const pair = { source: { form: sources[0] }, target: { form: targets[0] }, options: { model: "node" } };
  const parts = await client.RankVocabulary({ vocabularies: words, selection: { top } }).toArray();
  const answers = {
    InduceCorrespondences: induced.model.digest,
    ScorePair: (await call("ScorePair", pair)).score,
    ScorePairs: (await call("ScorePairs", words)).scores,
    RankWordList: (await call("RankWordList", { wordList: words })).ranking.sourceIndices,
    RankVocabulary: parts.flatMap((part) => part.ranking?.scores ?? []),
  };
  console.log(JSON.stringify(answers));
  client.close();
}

main();
