#include "lint/migrator_fields.hpp"

namespace varsolve {

std::vector<FilePtr> pinning_migrators_judged(const Linter& linter) {
    const Inputs& inputs = linter.inputs;
    return inputs.recipe || !inputs.pinning ? std::vector<FilePtr>{} : inputs.migrators;
}

std::vector<FilePtr> migrators_judged(const Linter& linter) {
    if (!linter.inputs.recipe) return pinning_migrators_judged(linter);
    std::vector<FilePtr> files;
    for (const MigratorChoice& choice : linter.matrix.migrators) {
        if (choice.global ? choice.global->text() != choice.local->text()
                          : choice.applied != nullptr)
            files.push_back(choice.local);
    }
    return files;
}

const YamlNode& migrator_fields(const SourceFile& migrator) {
    return AsWritten::of(migrator).root()["__migrator"];
}

std::string migration_name(const SourceFile& migrator) {
    return std::string(migrator.name().substr(0, migrator.name().rfind('.')));
}

}  // namespace varsolve
