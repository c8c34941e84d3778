from workbench.project.base import Base


class SearchCalls(Base):
    pass
