name: qdiff changes
description: Checks whether a pull request to a quantum SDK, or to a compiler pass, breaks anything.
inputs:
  base:
    description: The commit to compare with. By default, the first parent of a pull request's merge.
    default: HEAD^
  checkout:
    description: The folder of the checkout.
    default: .
  time:
    description: How long to try, after the set-up.
    default: 3m
  routes:
    description: Routes to run, separated by spaces. The repository of a pass must name some.
    default: ""
runs:
  using: composite
  steps:
    - name: Install qdiff
      shell: bash
      run: python -I -m pip install --quiet "$GITHUB_ACTION_PATH" pytest
    - name: Try the change
      shell: bash
      # Inputs reach the shell as variables, and so are never read as code.
      env:
        BASE: ${{ inputs.base }}
        CHECKOUT: ${{ inputs.checkout }}
        TIME: ${{ inputs.time }}
        ROUTES: ${{ inputs.routes }}
      run: |
        out=$(mktemp -d)
        read -ra specs <<<"$ROUTES"
        # What is printed may quote the pull request, so none of it may count as a command.
        token=$(python -I -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$token"
        status=0
        qdiff changes --base="$BASE" --time="$TIME" "${specs[@]/#/--backend=}" \
          --markdown "$out/summary.md" --annotations "$out/annotations" -- "$CHECKOUT" 2>&1 || status=$?
        echo "::$token::"
        if [[ -f $out/summary.md ]]; then cat "$out/summary.md" >>"$GITHUB_STEP_SUMMARY"; fi
        if [[ -f $out/annotations ]]; then cat "$out/annotations"; fi
        exit "$status"
