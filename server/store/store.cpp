#include "server/store/store.hpp"

#include <fmt/format.h>

#include "server/store/database_file.hpp"
#include "server/store/lease.hpp"
#include "server/store/recovery.hpp"
#include "server/store/shared_database.hpp"
#include "server/store/writer.hpp"

namespace inarow::server {

template <class Work>
void Store::transact(Work work) {
  sql::Transaction transaction(*database_, sql::writing);
  if (lease_ != nullptr) lease_->guard(*database_);
  work();
  transaction.commit();
}

Store::Store(const std::filesystem::path& path, Durability durability) : source_(path) {
  try {
    recovered_ = recover_file(path);
    database_ = open_for_writing(path, durability);
    writer_ = std::make_unique<Writer>(*database_);
    transact([this] { writer_->take_over(); });
  } catch (const std::runtime_error&) {
    explain_failure_to_open(path);
  }
}

Store::Store(Lease& lease) : source_(lease.login()), lease_(&lease) {
  try {
    database_ = sql::connect(lease.login());
    writer_ = std::make_unique<Writer>(*database_);
    transact([this] {
      migrate_shared(*database_, source_.name());
      recovered_ = recover(*database_);
      writer_->take_over();
    });
  } catch (const std::runtime_error&) {
    explain_failure_to_use(source_.name());
  }
}

Store::~Store() = default;

void Store::commit(std::span<const Write> batch) {
  try {
    transact([&] { writer_->write(batch); });
  } catch (const sql::Unavailable&) {
    throw;
  } catch (const std::exception& error) {
    throw_if_locked(source_.file(), error);
    throw std::runtime_error(
        fmt::format("cannot save to {}: {}. Nothing that a player has seen is lost", source_.name(),
                    with_advice(error)));
  }
}

Certificate Store::certificate() {
  if (lease_ == nullptr) {
    return Certificate::kept_in(std::filesystem::absolute(source_.file()).parent_path());
  }
  std::string text;
  transact([&] {
    text = shared_certificate(*database_);
    if (text.empty()) set_shared_certificate(*database_, text = Certificate::make_self_signed());
  });
  auto kept = Certificate::parse(text);
  if (kept) return std::move(*kept);
  throw std::runtime_error(
      fmt::format("the certificate in {} is unusable: {}. Restore it from a backup, or set "
                  "inarow.certificate to NULL to get a new fingerprint",
                  source_.name(), kept.error()));
}

}  // namespace inarow::server
