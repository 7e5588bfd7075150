// Unpacks the browser, which its package holds compressed, and the libraries that it looks for beside itself.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';

const folder = 'node_modules/unpacked';
const contents = (name) => brotliDecompressSync(readFileSync(`node_modules/@sparticuz/chromium/bin/${name}.br`));
mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/chromium`, contents('chromium'), { mode: 0o755 });
execFileSync('tar', ['-xC', folder], { input: contents('swiftshader.tar') });
