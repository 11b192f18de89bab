name: Publish

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "17 */6 * * *"  # a solution appears at the first build on its day
  workflow_dispatch:

permissions:
  contents: read

concurrency: publish

jobs:
  publish:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - id: pages
        uses: actions/configure-pages@v5
      - run: python -m pip install ghp-import "$(ls .lecturekit/*.whl)[book]"
      - run: lecturekit build
        env:
          LECTUREKIT_SITE: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _build/html
      - id: deploy
        uses: actions/deploy-pages@v4
      # Colab and Binder open notebooks only from a repository, so a branch holds a copy of the site.
      - run: |
          git config user.name "github-actions[bot]"
          git config user.email "github-actions[bot]@users.noreply.github.com"
          ghp-import --no-jekyll --no-history --push --force _build/html
