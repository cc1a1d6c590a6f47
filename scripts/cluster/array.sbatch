#!/bin/sh
# One shard of a ludograph command for each task of a Slurm job array. Set the resources below.
#
#   MERGE_TO=solved.csv sbatch --array=1-100 array.sbatch 100 parts .csv sudoku solve puzzles.txt
#
# A task that is requeued or submitted again goes on from its checkpoint, and a finished one ends
# at once. So after a time limit, just submit the array again, or only the tasks that failed.
#
# With MERGE_TO, the task that finishes the last shard merges them all. A separate job with
# `--dependency=afterok` would wait for the first submission, and never start once that has failed.
#
#SBATCH --job-name=ludograph
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --mem=2G
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

if [ $# -lt 4 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=1-SHARDS array.sbatch SHARDS FOLDER ENDING COMMAND..." >&2
    exit 2
fi
shards=$1 folder=$2 ending=$3
shift 3
mkdir -p "$folder"

status=0
"${LUDOGRAPH:-ludograph}" "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --resume \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" -o "$folder/part-$SLURM_ARRAY_TASK_ID$ending" ||
    status=$?

# Status 1 means rows such as `error`, which are no reason to run the task again.
[ "$status" -le 1 ] || exit "$status"
[ -n "${MERGE_TO:-}" ] || exit 0

# A shard gets its manifest when it is whole.
set --
for shard in $(seq "$shards"); do
    [ -e "$folder/part-$shard$ending.manifest" ] || exit 0
    set -- "$@" "$folder/part-$shard$ending"
done
"${LUDOGRAPH:-ludograph}" merge "$@" -o "$MERGE_TO" || [ $? -eq 1 ]
