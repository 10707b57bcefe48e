# The names that a finding can carry and that are no rules of lint. `varsolve rule` prints them.

apt-exact-version:
  severity: note
  summary: apt needs an exact version to install the build for your CUDA.
  page: |
    Reported by `pins` and `stack`. NVIDIA's apt repository has a build of NCCL for each CUDA,
    and a bare `apt-get install libnccl2` takes the newest, whatever CUDA the machine has.
    Install with the arguments that varsolve prints, such as `libnccl2=2.16.5-1+cuda11.8`.

bad-call:
  severity: error
  summary: The command line is wrong, or a file cannot be read or written.
  page: |
    Reported by any command, with exit code 2. Examples are an unknown flag, a folder with no
    recipe, a feedstock with no pinning, a failed download and a full disk.
    Correct what the message names. `varsolve COMMAND --help` lists the flags.

bad-rules-file:
  severity: error
  summary: A file of compatibility rules has an unknown field or a malformed value.
  page: |
    Reported with exit code 2 by any command that reads a rules file, from `--rules` or from
    `.varsolve.yaml`. The command stops, so that no rule is left out in silence.
    Correct the line that the finding marks. docs/rules-format.md describes the format.

channel-not-asked:
  severity: note
  summary: With no feedstock, impact has nothing to ask a channel about.
  page: |
    Reported by `impact` when it has `--channel` and no feedstock. A channel is asked about the
    requirements of jobs. Name a feedstock that uses the pin.

channel-has-no-dates:
  severity: warning
  summary: The --as-of date has no effect on an apt index.
  page: |
    Reported by `pins` and `stack`. An apt `Packages` file does not say when a package was built,
    so the answer counts all its versions, even those that came after the `--as-of` date.
    To look at the past, give `--channel` a copy of the file from that day.

cuda-version-lost:
  severity: error
  summary: Every variant of one CUDA version is pruned, so a platform no longer builds it.
  page: |
    Reported by `solve`, which exits 1 but still prints and writes the jobs that remain. The notes
    say why the variants cannot be built, as when CUDA 11.0 is only ever paired with `cos6`.
    Run `varsolve lint --show-fixes` to look for a repair, or drop that CUDA from the config.

differs-from-bundled:
  severity: warning
  summary: The NCCL that you asked for is not the version that PyTorch bundles.
  page: |
    Reported by `stack`. An official PyTorch build brings its own copy of NCCL, so asking for
    another version does not change the one that PyTorch uses. Ask for the bundled version,
    choose a PyTorch that bundles yours, or build PyTorch from source against it.

finished-migrator:
  severity: note
  summary: The feedstock holds a migrator whose migration is no longer open.
  page: |
    Reported by `check`. The pinning has no such migration open, so the file in
    `.ci_support/migrations` does not apply, and a rerender deletes it. So does
    `varsolve render --write`, if the pinning is new enough to prove it. That is normal once a
    migration has finished. If the migration is newer than your copy of the pinning, run
    `varsolve pinning update`.

github-matrix-size:
  severity: error
  summary: GitHub would refuse the matrix, because it has more than 256 jobs or none.
  page: |
    Reported by `solve --format github-matrix`, which exits 1. GitHub starts no job of such a
    matrix. Solve one `--platform` at a time, each for a workflow job of its own, or build fewer
    variants. If the recipe skips the platform, leave that workflow job out.

gpu-not-supported:
  severity: error
  summary: Nothing that fits the versions you named runs on the GPU.
  page: |
    Reported by `stack --gpu`. The builds that fit have neither machine code nor PTX that this GPU
    can run. Where varsolve knows a PyTorch build that runs on it natively, the finding names it.
    Move to that build, or to a CUDA that supports the GPU.

history-not-searched:
  severity: note
  summary: blame could not search all of a history.
  page: |
    Reported by `blame` for a feedstock or a pinning that is no git repository, and for a shallow
    clone. It is an error, with exit code 2, if a clone is shallow and some difference is left with no
    commit. Run `git fetch --unshallow` in that clone.

internal-error:
  severity: error
  summary: varsolve met a bug of its own.
  page: |
    Reported by any command, with exit code 4. It does not mean that the feedstock is wrong.
    Please report it, with the command, the message, `varsolve --version` and the feedstock.

job-names-change:
  severity: error
  summary: Nothing was written, because the CI workflows cannot be edited to match the jobs.
  page: |
    Reported by `render --write` and `migrate`. varsolve edits the job lists that are there, and has
    no templates. That is not enough when a provider starts or stops building on an OS, when a setting
    of `conda-forge.yml` changes the steps, when the feedstock has its own templates, or when a list
    has a shape that varsolve does not know. The finding names the reason.

    Rerender with conda-smithy. `--force` writes the job files alone, and makes this a warning.

library-too-old-for-gpu:
  severity: warning
  summary: The NCCL that you asked for is older than the first one made for your GPU.
  page: |
    Reported by `stack`. Such an NCCL has no code for the GPU and does not know its links, so it
    fails, or runs slowly from PTX. Use at least the version that the finding names.

library-unsupported:
  severity: warning
  summary: The NCCL that you asked for is newer than NVIDIA's last one for that CUDA.
  page: |
    Reported by `stack`, when the provider has no binary of that version for the CUDA either.
    Use an older NCCL or a newer CUDA. `varsolve pins nccl` shows the last version for each CUDA.

limit:
  severity: error
  summary: An input is too large, too deeply nested or too costly to evaluate.
  page: |
    Reported by any command, with exit code 2, and also when memory runs out. A recipe may be
    untrusted, so varsolve bounds sizes, nesting, template steps and the number of variants. The
    bounds are far above real use, and docs/limits.md lists them. Look in the file that the finding
    names for a runaway loop, or for many keys with several values that should be zipped.

list-not-compared:
  severity: note
  summary: A job list is absent or of an unknown shape, so it was not compared.
  page: |
    Reported by `check` in the formats `github` and `sarif`. The job files were compared, but CI
    takes its jobs and their images from the workflows, and varsolve could not read this one. Rerender
    with conda-smithy to be sure that it matches.

migration-not-ready:
  severity: warning
  summary: conda-forge's bot would not offer this migration to the feedstock yet.
  page: |
    Reported by `migrate add`, which still takes it. The migrator is paused, lists the feedstock under
    `exclude`, is for a compiler that the recipe does not use, or waits for another open migration that the feedstock has not taken. The packages that
    the new jobs need may not exist yet. Take the other migration first, or read the migrator's comments.

migrator-kept:
  severity: warning
  summary: A migrator was not deleted, because the pinning does not prove that its migration is over.
  page: |
    Reported by `render --write`, which still succeeds. A pinning lacks the migrations that have
    finished, but also those that began after it was made. So a migrator is deleted only if the
    pinning is whole, and is at least as new as the feedstock's last rerender and the migrator's
    `migrator_ts`. The job files follow the pinning, and are written without the migrator.
    Run `varsolve pinning update` and write again, in a git checkout of the feedstock.

migrator-not-folded-in:
  severity: warning
  summary: A migrator is deleted from the pinning, and the config does not get its pins.
  page: |
    Reported by `impact --base-pinning`. At its next rerender, each feedstock that has the migrator
    deletes its copy and goes back to the old pins. That is right for a migration that is called off.
    End one that is finished with `varsolve migrate close`.

migrator-timestamp-edited:
  severity: error
  summary: A change to the pinning gives an open migrator another migrator_ts.
  page: |
    Reported by `impact`, and by `lint` in a checkout of the pinning for an edit that is not committed.
    A feedstock's copy counts only while its timestamp is the pinning's, so every feedstock that has
    taken the migration loses it. Restore the timestamp. To run a migration again, raise `migration_number`.

needs-rerender:
  severity: error
  summary: A rerender would add, remove or change this job, or its entry in a job list.
  page: |
    Reported by `check` in the formats `github` and `sarif`, once for each job or job list that differs.
    The notes give the keys and their causes. Run `varsolve render --write`, or rerender with
    conda-smithy. If you did not expect the change, run `varsolve lint`.

no-binary:
  severity: note
  summary: The provider has no binary of the version that you asked for.
  page: |
    Reported by `pins` when that version has no build for any CUDA, and by `stack` when NCCL has
    none for the CUDA in question. Choose a version that `varsolve pins PACKAGE` shows as
    available, or build the library from source. A `dev` version is always a source build.

no-merge-base:
  severity: warning
  summary: The base and the branch share no commit in this checkout, so they are compared directly.
  page: |
    Reported by `diff`. Whatever the base has gained since the branch left it then shows as undone
    by the branch. A shallow clone often lacks the merge base: `git fetch --unshallow` brings it.
    Pass `--direct` if the direct comparison is what you want.

no-valid-job:
  severity: error
  summary: No job is left, because every variant is skipped or pruned.
  page: |
    Reported by `solve`. Either the recipe skips every variant on every platform, or the
    compatibility rules prune every variant of one platform, and the notes say why.
    Run `varsolve lint --show-fixes` to find the line at fault and to look for a repair.

recipe-without-feedstock:
  severity: note
  summary: A feedstock's recipe folder is read by itself, without the feedstock around it.
  page: |
    Reported by the commands that render a recipe, under `--bare` or `--pinning none`. The folder is
    read as a bare recipe, without the migrators and the platforms of `conda-forge.yml`, so its
    matrix may not be the one that CI builds. Leave out the flag to get the feedstock's matrix.

redundant-system-library:
  severity: note
  summary: PyTorch brings its own NCCL, so it does not use one that is installed on the system.
  page: |
    Reported by `stack` when you name an NCCL version. It is a warning if `--provider` says that
    you get NCCL from conda, apt or source. Keep that copy only for other programs, or if you build
    PyTorch from source against it.

settings-ignored-by-git:
  severity: note
  summary: git ignores the settings file, so CI and other maintainers do not get it.
  page: |
    Reported by `lint`. The `.gitignore` that conda-smithy writes hides every file in the
    feedstock's root but its own, so `git add .` passes over `.varsolve.yaml` and the rules files
    beside it. Add them once with `git add -f`. After that git tracks them like any other file.

stack-mismatch:
  severity: error
  summary: No official PyTorch build has these versions together.
  page: |
    Reported by `stack`. The PyTorch, torchvision, torchaudio and CUDA versions that you named were
    not released together. The notes say what goes with each. Change one of the versions, or leave
    it out to see what fits the others.

stack-unknown:
  severity: note
  summary: varsolve has no data on this PyTorch build, or on the NCCL that it bundles.
  page: |
    Reported by `stack`. The combination was not checked, and may well work: the release may be
    newer than varsolve's data. Look it up in PyTorch's release notes. docs/stack.md says which
    releases are covered.

unsupported:
  severity: error
  summary: The feedstock uses something that varsolve cannot evaluate.
  page: |
    Reported with exit code 3 by any command that renders. varsolve never executes a recipe and
    does not guess, so Jinja's `include`, or a skip that tests a git tag, gives no matrix. The
    recipe may well be right. Rerender with conda-smithy, or write the value out on the line that
    the finding marks. docs/compatibility.md lists what is not supported.
