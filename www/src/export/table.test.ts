import { expect, test } from "vitest";
import init, { analyze } from "warplens";
import { csvField, toCsv } from "./table";

test.each([
  ["a[i]", "a[i]"],
  ['f(a, "b")', '"f(a, ""b"")"'],
  ["=1+1", "'=1+1"],
  [" @x", "' @x"],
  ["-1[a]", "'-1[a]"],
  ["\t=1", '"\'\t=1"'],
])("%j is written as %j", (text, field) => {
  expect(csvField(text)).toBe(field);
});

test("the table has a row for each line, space and operation", async () => {
  await init();
  const report = analyze(`__global__ void k(float* a, float* b) { a[threadIdx.x] = b[2 * threadIdx.x]; }
    int main() { float* p; cudaMalloc(&p, 1024); k<<<1, 32>>>(p, p + 64); }`);
  expect(toCsv(report).split("\r\n")).toEqual([
    "gpu,launch,kernel,repeats,exact,file,line,space,op,accesses,requests,transactions,ideal_transactions,bytes_used,bytes_moved",
    "h100,1,k,1,true,,1,global,load,b[2 * threadIdx.x],1,8,4,128,256",
    "h100,1,k,1,true,,1,global,store,a[threadIdx.x],1,4,4,128,128",
    "",
  ]);
});
