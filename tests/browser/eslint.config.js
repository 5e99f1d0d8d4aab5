// For the page and its tests. Paths are from the top of the repository.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["client/web/generated"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["bot/examples/*.js"], languageOptions: { sourceType: "commonjs" } },
  {
    files: ["client/web/src/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: "client/web/tsconfig.json", tsconfigRootDir: process.cwd() },
    },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      eqeqeq: "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: 'CallExpression[callee.name=/^(t|rich)$/]:not([arguments.0.raw=/^"/])',
          message: "The build finds a message only if it is one string in double quotes.",
        },
        {
          selector:
            "JSXElement[openingElement.name.name!=code] > JSXText[value=/[A-Za-z]{2}/], JSXFragment > JSXText[value=/[A-Za-z]{2}/], JSXAttribute[name.name=/^(aria-)?(label|title|placeholder|alt|text)$/] > Literal[value=/[A-Za-z]{2}/]",
          message: "Text for people goes through `t`, so that it is translated.",
        },
      ],
    },
  },
);
