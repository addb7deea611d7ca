import { expect, test } from 'vitest';
import { check, testScars } from '../../src/index.js';
import { createRepo } from '../support/repo.js';

const LOG = 'match:\n  code: console.log($$$)';
const places = ({ findings }) => findings.map(({ scar, path, line }) => `${scar} ${path}:${line}`);

test('script blocks are code of their own language, and markup is not', async () => {
  const repo = createRepo({
    'a.vue':
      '<template>🙂 console.log(0)</template>\n<script setup lang="ts" generic="T extends A<B>">\nconsole.log(1);\n</script>\n',
    'b.vue': '<!-- <script>console.log(0)</script> -->\r\n<script>\r\nconsole.log(1)\r\n</script>\r\n',
    'c.svelte':
      "<script module lang='ts'>let a: 1</script>\n<p>console.log(0)</p>\n<script lang=ts>console.log(1)</script>\n",
    'd.astro': '---\nconsole.log(1);\n---\n<script src="a.js" />\nconsole.log(0)\n<script>console.log(2)</script>\n',
    'e.vue': '<script type="application/ld+json">console.log(0)</script>\n<Script>console.log(0)</Script>\n',
    'f.ejs': '<%# console.log(0) %><%% console.log(0) %>\n<% if (a) { %>console.log(0)\n<%= console.log(1) %><% } %>\n',
  })
    .scar('ts', `language: typescript\n${LOG}`)
    .scar('js', `language: javascript\n${LOG}`)
    .scar('words', "language: javascript\nmatch:\n  text: 'console\\.log'");
  const result = await check({ ...repo.options, all: true });
  expect(places(result).sort()).toEqual([
    'js b.vue:3',
    'js f.ejs:3',
    'ts a.vue:3',
    'ts c.svelte:3',
    'ts d.astro:2',
    'ts d.astro:6',
    'words b.vue:3',
    'words f.ejs:3',
  ]);
  expect(result.problems).toEqual([]);
});

test("a component's old code stays old when it turns to TypeScript, and a component is no JavaScript file", async () => {
  const repo = createRepo({ 'a.vue': '<script>\nconsole.log(1);\n</script>\n' })
    .scar('ts', `language: typescript\n${LOG}`)
    .scar('no-js-files', 'language: javascript\nmatch:\n  file: create');
  repo.write({
    'a.vue': '<script lang="ts">\nconsole.log(1);\nconsole.log(2);\n</script>\n',
    'b.vue': '<p/>\n',
    'c.js': '1\n',
  });
  expect(places(await check(repo.options))).toEqual(['ts a.vue:3', 'no-js-files c.js:null']);
});

test('an example may be a component', async () => {
  const example = (title, code) => `## ${title}\n\`\`\`vue\n${code}\n\`\`\`\n`;
  const body = `No.\n\n${example('Bad', '<script>console.log(1)</script>')}${example('Good', '<p>\nconsole.log(1)\n</p>')}`;
  expect(await testScars(createRepo().scar('js', `language: javascript\n${LOG}`, body).options)).toMatchObject({
    passed: true,
  });
});

test('Ruby and PHP are read as they are written, in templates too', () => {
  const repo = createRepo({
    'a.rb': 'eval params[:a]\neval(a, binding)\neval a, binding\n',
    'b.html.erb': '<p>eval(a)</p>\n<% items.each do |item| %>\n  <%= eval(item) -%><%# eval(b) %>\n<% end %>\n',
    Rakefile: 'eval(a)\n',
    'c.php': "<?php\necho $_GET['a'];\necho $row['a'];\n",
    'd.blade.php':
      "{{-- {{ env('A') }} --}} env('A') @{{ env('A') }}\n<b>{{ env('A') }}</b>\n@php\n$a = env(\"A\");\n@endphp\n",
  })
    .withParsers('ruby', 'php')
    .scar('eval', 'language: ruby\nmatch:\n  code: eval($A)')
    .scar('get', 'language: php\nmatch:\n  code: $_GET[$KEY]')
    .scar('env', "language: php\nmatch:\n  code: env('A')");
  expect(places(repo.json('check', '--all')).sort()).toEqual([
    'env d.blade.php:2',
    'env d.blade.php:4',
    'eval Rakefile:1',
    'eval a.rb:1',
    'eval b.html.erb:3',
    'get c.php:2',
  ]);
});
