def mine_rules(database, run, index, index_id, settings):
    raise NotImplementedError
