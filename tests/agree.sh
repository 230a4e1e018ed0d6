#!/usr/bin/env bash
# Checks real shaders with the hlsl-* tools on PATH: bash tests/agree.sh CASES.tsv [REGEX]
# Each is compiled under --check-each. Then each stage, and the reference bytecode, must compute
# what the unoptimised IR does. The columns are name, source, profile, entry, flags and reference.
set -uo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rows=$(tail -n +2 "$1" | grep -E -- "${2:-.}" | tr '\t' '|')
cd "$(dirname "$1")" || exit 2

# step NAME COMMAND...: sets the verdict if the command fails or can prove nothing.
step() {
  local stage=$1 said
  shift
  if ! said=$("$@" 2>&1); then
    verdict=failed detail="$stage: $(grep -v 'warning' <<<"$said" | head -n 3 | tr '\n' ' ')"
    return 1
  elif [[ $said == *unknown:* || $said == *--check-each* ]]; then
    verdict=unproven detail="$stage: $(grep -m 1 -E 'unknown:|--check-each' <<<"$said")"
  fi
}

check() {
  local lower=hlsl-lower-sm4 stage
  [[ ${profile:3:1} -lt 4 ]] && lower=hlsl-lower-sm1
  # shellcheck disable=SC2086 # flags is a list
  if ! step hlsl-fxc hlsl-fxc -T "$profile" -E "$entry" $flags "$source" -Fo "$scratch/direct"; then
    [[ $detail == *'internal error'* ]] || verdict=refused
    return
  fi
  # shellcheck disable=SC2086
  step parse hlsl-parse -T "$profile" -E "$entry" $flags "$source" -o "$scratch/parse" &&
    step opt hlsl-opt --check-each --save-to "$scratch" "$scratch/parse" -o "$scratch/opt" &&
    step lower $lower --check-each --save-to "$scratch" "$scratch/opt" -o "$scratch/lower" &&
    step asm hlsl-asm "$scratch/lower" -o "$scratch/asm" || return
  for stage in opt lower asm; do
    step "$stage" hlsl-run --compare "$scratch/parse" "$scratch/$stage" || return
  done
  step reference hlsl-run --compare "$scratch/parse" "$reference"
}

declare -A total=([agreed]=0 [unproven]=0 [refused]=0 [failed]=0)
while IFS='|' read -r name source profile entry flags reference _; do
  [[ $profile == ?s_* ]] || continue
  verdict=agreed detail=
  check </dev/null
  total[$verdict]=$((total[$verdict] + 1))
  [[ $verdict == agreed ]] || echo "$verdict $name $detail"
done <<<"$rows"
echo "${total[agreed]} agreed, ${total[unproven]} unproven, ${total[refused]} refused, ${total[failed]} failed"
((total[failed] == 0))
